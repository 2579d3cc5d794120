package io.cairn.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.testing.TcpProxy;
import io.cairn.testing.TestMariaDb;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class MySqlContractTest extends LoadContract {
    private static String database;

    @BeforeAll
    static void create() {
        database = TestMariaDb.shared().createDatabase();
    }

    @Override
    protected String newAddress() {
        return TestMariaDb.shared().address(database);
    }

    private void execute(String sql) {
        TestMariaDb.shared().execute(database, sql.replace("#", name));
    }

    @Test
    void datesWithAZeroPartBecomeNullAndAreCounted() {
        execute("create table # (day date); insert into # values ('0000-00-00'), ('0000-03-09'), ('2031-02-04')");
        MemoryTable sink = MemoryTable.of();

        assertThat(TestPipeline.of(address, name, sink).run().warnings())
                .singleElement()
                .asString()
                .startsWith("2 of the dates in 'day'");
        assertThat(sink.lines()).containsExactly("null", "null", "2031-02-04");
    }

    @Test
    void itsOwnTypesKeepTheirValuesAsATableAsAQueryAndInACopy() {
        execute("""
                create table # (flag tinyint(1), bits bit(4), wide bit(64), big bigint unsigned, y year, f float, tide enum('ebb', 'flood'), at timestamp(3) null, zeros int(5) zerofill);
                insert into # values (7, b'0110', ~0, 18446744073709551615, 2031, 1234567.9, 'flood', '2031-02-04 06:00:00.125', 42)""");
        String row =
                "7|6|18446744073709551615|18446744073709551615|2031|1234567.9|flood|2031-02-04 06:00:00.125+00:00|42";
        TestPipeline.of(address, name, address, name + "_copy").run();

        assertHolds(row);
        assertThat(TestPipeline.contents(address, "query:select * from " + name).lines())
                .containsExactly(row);
        assertThat(TestPipeline.contents(address, name + "_copy").lines()).containsExactly(row.replace("+00:00", ""));
    }

    @Test
    void aReplaceThatBreaksACheckOrAColumnKeepsTheOldRows() {
        execute(
                "create table # (id int primary key check (id < 9), tide enum('ebb')); insert into # values (1, null), (2, null)");
        MemoryTable source = MemoryTable.of("id int32", "tide string").holding("3|ebb", "9|ebb");

        into(source).fails(ErrorCode.TARGET_FAILED).hasMessageContaining(name);
        into(source.holding("3|ebb", "4|private"))
                .fails(ErrorCode.INVALID_VALUE)
                .hasMessageContaining("Row 2, column 'tide'")
                .hasMessageNotContaining("private");
        assertHolds("1|null", "2|null");
    }

    @Test
    void aReplaceNeverCascadesAndNeedsTransactions() {
        execute("""
                create table # (id int primary key); create table #_plain (id int) engine = MyISAM;
                create table #_orders (id int, constraint ordered foreign key (id) references # (id) on delete cascade)""");
        MemoryTable source = MemoryTable.of("id int32").holding("3");

        into(source).fails(ErrorCode.TARGET_FAILED).hasMessageContaining("ordered of " + name + "_orders");
        TestPipeline.of(source, address, name + "_plain")
                .fails(ErrorCode.NOT_SUPPORTED)
                .hasMessageContaining("InnoDB");
    }

    @Test
    void aCommitThatGetsNoAnswerIsAnUnknownOutcome() {
        TestMariaDb server = TestMariaDb.shared();
        try (TcpProxy proxy = TcpProxy.to(server.host(), server.port())) {
            TestPipeline pipeline = TestPipeline.of(
                    days("1|2031-02-04"),
                    address.replace(":" + server.port(), ":" + proxy.port()) + "?sslmode=disable",
                    name);

            assertThatThrownBy(() -> pipeline.run(request -> request.listener(TestPipeline.onStep(step -> {
                        if (step.equals("ready to commit")) {
                            proxy.cut();
                        }
                    }))))
                    .isInstanceOfSatisfying(
                            CairnException.class,
                            failure -> assertThat(failure.code()).isEqualTo(ErrorCode.OUTCOME_UNKNOWN));
        }
    }
}
