package io.cairn.ingest;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Semaphore;

/** The process that the contract suite kills. It stops each of many loads at a step of its own, then halts. */
public final class KilledLoads {
    static final int KILLED = 137;
    static final String[] OLD_ROWS = {"1|1|old", "2|2|old"};

    /** A kind of load, with the source's rows at its second run and the target's after it. */
    enum Scenario {
        REPLACE(List.of("2|3|new", "3|2|new", "4|3|new"), List.of("2|3|new", "3|2|new", "4|3|new")),
        APPEND(
                List.of("1|1|old", "2|2|old", "3|2|new", "4|3|new", "5|3|new"),
                List.of("1|1|old", "2|2|old", "3|2|new", "4|3|new", "5|3|new")),
        APPEND_ALL(
                List.of("3|2|new", "4|3|new", "5|3|new"),
                List.of("1|1|old", "2|2|old", "3|2|new", "4|3|new", "5|3|new")),
        MERGE(List.of("2|3|new", "3|2|new", "4|3|new"), List.of("1|1|old", "2|3|new", "3|2|new", "4|3|new"));

        @SuppressWarnings("ImmutableEnumChecker")
        final List<String> source;

        @SuppressWarnings("ImmutableEnumChecker")
        final List<String> after;

        Scenario(List<String> source, List<String> after) {
            this.source = source;
            this.after = after;
        }

        TestPipeline pipeline(String address, String table, boolean second) {
            // The name is part of the saved state, so both processes must use the same.
            MemoryTable rows = MemoryTable.named("killed_" + this)
                    .reshape("id int64", "version int64", "note string")
                    .uniqueBy("id")
                    .holding(second ? source.toArray(String[]::new) : OLD_ROWS);
            TestPipeline pipeline = TestPipeline.of(rows, address, table).read(options -> options.pageSize(2));
            return switch (this) {
                case REPLACE -> pipeline;
                case APPEND -> pipeline.append().cursor("version");
                case APPEND_ALL -> pipeline.append();
                case MERGE -> pipeline.merge("id").cursor("version");
            };
        }
    }

    private KilledLoads() {}

    /** Takes a work folder, then a scenario, a step, an address and a table for each load. */
    public static void main(String[] arguments) {
        Semaphore stopped = new Semaphore(0);
        for (int index = 1; index < arguments.length; index += 4) {
            TestPipeline pipeline =
                    Scenario.valueOf(arguments[index]).pipeline(arguments[index + 2], arguments[index + 3], true);
            String last = arguments[index + 1];
            LoadListener listener = TestPipeline.onStep(step -> {
                if (step.equals(last)) {
                    stopped.release();
                    new Semaphore(0).acquireUninterruptibly();
                }
            });
            Thread thread = new Thread(() -> {
                pipeline.run(request -> request.loadId("killed")
                        .workFolder(Path.of(arguments[0]))
                        .listener(listener));
                throw new AssertionError("The load ended without the step '" + last + "'");
            });
            thread.setUncaughtExceptionHandler((ignored, failure) -> {
                failure.printStackTrace();
                Runtime.getRuntime().halt(1);
            });
            thread.start();
            stopped.acquireUninterruptibly();
        }
        Runtime.getRuntime().halt(KILLED);
    }
}
