package io.cairn.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.connectors.load.Strategy;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** The suite that every source and target of loads inherits: types, strategies and, here, failures. */
public abstract class LoadContract extends StrategyContract {
    private static final int MAX_STEPS = 20;

    @Test
    void aPlanCreatesNothingAndAMissingSourceIsNamed() {
        assertThat(into(days("1|2031-02-04")).plan().changes())
                .extracting(SchemaChange::kind)
                .containsExactly(SchemaChange.Kind.CREATED, SchemaChange.Kind.CREATED);

        TestPipeline.of(address, selector(name), MemoryTable.of()).fails(ErrorCode.SOURCE_NOT_FOUND);
    }

    @Test
    void aFailedLoadLeavesTheOldRowsAndTheOldCursor() {
        MemoryTable source = days("1|2031-02-04", "2|2031-02-05").untyped();
        TestPipeline pipeline = into(source).cursor("id").read(options -> options.pageSize(1));
        pipeline.run();
        source.holding("3|2031-02-06", "4|private");
        for (Strategy strategy : List.of(Strategy.REPLACE, Strategy.APPEND)) {
            pipeline.strategy(strategy)
                    .fails(ErrorCode.INVALID_VALUE)
                    .hasMessageContaining("Row 2, column 'day'")
                    .hasMessageNotContaining("private");
            assertHolds("1|2031-02-04", "2|2031-02-05");
        }
        source.holding("3|2031-02-06");

        assertThat(pipeline.run().rowsWritten()).isEqualTo(1);
    }

    @Test
    void aCancelledLoadWritesNothing() {
        MemoryTable source = days("1|2031-02-04");
        into(source).run();
        source.holding("2|2031-02-05");
        AtomicReference<Load> running = new AtomicReference<>();
        try (Load load = into(source)
                .open(request -> request.listener(
                        TestPipeline.onStep(step -> running.get().cancel())))) {
            running.set(load);

            assertThatThrownBy(load::run)
                    .isInstanceOfSatisfying(
                            CairnException.class,
                            failure -> assertThat(failure.code()).isEqualTo(ErrorCode.CANCELLED));
        }
        assertHolds("1|2031-02-04");
    }

    @Test
    void aShrinkingReplaceIsHeldUntilForced() {
        MemoryTable source = days("1|2031-02-04", "2|2031-02-05", "3|2031-02-06");
        TestPipeline pipeline = into(source).write(options -> options.withMaxShrinkPercent(50.0));
        pipeline.run();
        source.holding("9|2031-02-09");

        pipeline.fails(ErrorCode.CONFLICT)
                .isInstanceOf(LoadHeldException.class)
                .hasMessageContaining("from 3 rows to 1");
        assertThat(stored().lines()).hasSize(3);
        pipeline.run(request -> request.force(true));
        assertHolds("9|2031-02-09");
    }

    @Test
    void aLoadThatWasOvertakenCommitsNothing() {
        MemoryTable source = days();
        TestPipeline pipeline = into(source).append().cursor("day");
        for (String row : List.of("1|2031-02-04", "2|2031-02-05")) {
            source.adding(row);
            try (Load late = pipeline.open()) {
                late.plan();
                pipeline.run();

                assertThatThrownBy(late::run)
                        .isInstanceOfSatisfying(
                                CairnException.class,
                                failure -> assertThat(failure.code())
                                        .as(failure.getMessage())
                                        .isEqualTo(ErrorCode.TARGET_CHANGED));
            }
        }
        assertHolds("1|2031-02-04", "2|2031-02-05");
    }

    @Test
    void aRetryOfACommittedLoadIsNotRepeated() {
        TestPipeline pipeline = into(days("1|2031-02-04")).append();
        pipeline.run(request -> request.loadId("run-7"));
        Receipt retry = pipeline.run(request -> request.loadId("run-7").attempt(2));

        assertThat(retry.outcome()).isEqualTo(Receipt.Outcome.SETTLED);
        assertThat(retry.rowsWritten()).isEqualTo(1);
        assertHolds("1|2031-02-04");
    }

    @Test
    void aProcessKilledAtAnyStepLeavesTheOldRowsOrTheNew() throws Exception {
        record Target(KilledLoads.Scenario scenario, String address, String table) {}
        for (int step = 1; step <= MAX_STEPS; step++) {
            List<Target> targets = new ArrayList<>();
            List<String> arguments = new ArrayList<>(List.of("" + step, folder.toString()));
            for (KilledLoads.Scenario scenario : KilledLoads.Scenario.values()) {
                if (scenario != KilledLoads.Scenario.MERGE || can(Ability.MERGE)) {
                    Target target = new Target(scenario, newAddress(), newName());
                    scenario.pipeline(target.address(), destination(target.table()), false)
                            .run();
                    arguments.addAll(List.of(scenario.name(), target.address(), destination(target.table())));
                    targets.add(target);
                }
            }
            Set<String> states = new HashSet<>();
            boolean killed = runUntilKilled(arguments);
            for (Target target : targets) {
                Supplier<List<String>> rows =
                        () -> TestPipeline.contents(target.address(), selector(target.table())).lines().stream()
                                .sorted()
                                .toList();
                List<String> left = rows.get();
                assertThat(left)
                        .as("%s killed at step %d", target.scenario(), step)
                        .isIn(List.of(KilledLoads.OLD_ROWS), target.scenario().after);
                states.add(left.equals(target.scenario().after) ? "new" : "old");
                target.scenario()
                        .pipeline(target.address(), destination(target.table()), true)
                        .run(request -> request.unrecorded("killed"::equals));
                assertThat(rows.get())
                        .as("%s run again after step %d", target.scenario(), step)
                        .isEqualTo(target.scenario().after);
            }
            if (!killed || states.equals(Set.of("new"))) {
                assertThat(step).as("steps before the commit").isGreaterThan(3);
                return;
            }
        }
        throw new AssertionError("The load never ended");
    }

    private boolean runUntilKilled(List<String> arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "--add-opens=java.base/java.nio=ALL-UNNAMED",
                "-Djava.io.tmpdir=" + folder,
                "-cp",
                System.getProperty("java.class.path")));
        command.addAll(childOptions());
        command.add(KilledLoads.class.getName());
        command.addAll(arguments);
        Path log = folder.resolve("killed.log");
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            assertThat(process.waitFor(2, java.util.concurrent.TimeUnit.MINUTES))
                    .as("the process ended")
                    .isTrue();
        } finally {
            process.destroyForcibly();
        }
        assertThat(process.exitValue()).as(Files.readString(log)).isIn(0, KilledLoads.KILLED);
        return process.exitValue() == KilledLoads.KILLED;
    }
}
