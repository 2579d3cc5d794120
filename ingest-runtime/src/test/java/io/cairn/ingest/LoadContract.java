package io.cairn.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.connectors.load.Strategy;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.ingest.KilledLoads.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

/** The suite that every source and target of loads inherits: types, strategies and, here, failures. */
public abstract class LoadContract extends StrategyContract {
    /** A load that is killed at a step, and its own target. */
    private record Victim(Scenario scenario, String step, String address, String table) {}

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
        List<Victim> victims = new ArrayList<>();
        for (Scenario scenario : Scenario.values()) {
            if (scenario != Scenario.MERGE || can(Ability.MERGE)) {
                for (String step : stepsOf(scenario)) {
                    victims.add(holdingOldRows(scenario, step));
                }
            }
        }
        runUntilKilled(victims);

        Set<Boolean> committed = new HashSet<>();
        for (Victim victim : victims) {
            List<String> after = victim.scenario().after;
            List<String> left = rowsOf(victim);
            assertThat(left).as("what is left of %s", victim).isIn(List.of(KilledLoads.OLD_ROWS), after);
            committed.add(left.equals(after));
            secondRun(victim).run(request -> request.unrecorded("killed"::equals));
            assertThat(rowsOf(victim)).as("the run after %s", victim).isEqualTo(after);
        }
        assertThat(committed).as("kills before and after the commit").hasSize(2);
    }

    private Set<String> stepsOf(Scenario scenario) throws Exception {
        Set<String> steps = new ConcurrentSkipListSet<>();
        secondRun(holdingOldRows(scenario, "")).run(request -> request.listener(TestPipeline.onStep(steps::add)));
        assertThat(steps).hasSizeGreaterThan(3);
        return steps;
    }

    private Victim holdingOldRows(Scenario scenario, String step) throws Exception {
        Victim victim = new Victim(scenario, step, newAddress(), newName());
        scenario.pipeline(victim.address(), destination(victim.table()), false).run();
        return victim;
    }

    private TestPipeline secondRun(Victim victim) {
        return victim.scenario().pipeline(victim.address(), destination(victim.table()), true);
    }

    private List<String> rowsOf(Victim victim) {
        return TestPipeline.contents(victim.address(), selector(victim.table())).lines().stream()
                .sorted()
                .toList();
    }

    private void runUntilKilled(List<Victim> victims) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "--add-opens=java.base/java.nio=ALL-UNNAMED",
                "-Djava.io.tmpdir=" + folder,
                "-cp",
                System.getProperty("java.class.path")));
        command.add(KilledLoads.class.getName());
        command.add(folder.toString());
        victims.forEach(victim -> command.addAll(
                List.of(victim.scenario().name(), victim.step(), victim.address(), destination(victim.table()))));
        Path log = folder.resolve("killed.log");
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            assertThat(process.waitFor(2, TimeUnit.MINUTES))
                    .as("the process ended")
                    .isTrue();
        } finally {
            process.destroyForcibly();
        }
        assertThat(process.exitValue()).as(Files.readString(log)).isEqualTo(KilledLoads.KILLED);
    }
}
