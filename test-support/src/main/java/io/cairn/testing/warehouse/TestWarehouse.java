package io.cairn.testing.warehouse;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Assumptions;

/**
 * A database of a test's own: on a stand-in or, if {@code CAIRN_TEST_SNOWFLAKE} or {@code CAIRN_TEST_DATABRICKS} has
 * an address with no database in it, in that real account. It is dropped on closing.
 */
public final class TestWarehouse implements AutoCloseable {
    /** Runs statements in order, over one connection of the real driver. */
    @FunctionalInterface
    public interface Runner {
        void run(String address, List<String> statements);
    }

    private final Vendor vendor;
    private final Runner runner;
    private final @Nullable StandIn standIn;
    private final String account;
    private final String database;

    private TestWarehouse(Vendor vendor, Runner runner) {
        String real = System.getenv("CAIRN_TEST_" + vendor.name());
        this.vendor = vendor;
        this.runner = runner;
        this.standIn = real == null ? new StandIn(vendor) : null;
        this.account = standIn == null ? Objects.requireNonNull(real) : standIn.address();
        this.database = vendor.fold("cairn_test_" + UUID.randomUUID().toString().substring(0, 8));
        runner.run(account, List.of("create " + vendor.databaseWord + " " + database));
    }

    public static TestWarehouse of(Vendor vendor, Runner runner) {
        return new TestWarehouse(vendor, runner);
    }

    /** The address of the test's database. */
    public String address() {
        return vendor == Vendor.SNOWFLAKE
                ? account.replaceFirst("/?\\?", "/" + database + "?")
                : account + "&catalog=" + database;
    }

    /** The path of the schema where unqualified names go, followed by these names as the warehouse stores them. */
    public List<String> path(String... names) {
        return Stream.concat(
                        Stream.of(database, vendor.defaultSchema),
                        Arrays.stream(names).map(vendor::fold))
                .toList();
    }

    /** Runs statements, separated by semicolons. */
    public void execute(String script) {
        runner.run(address(), MaskedSql.split(script, vendor));
    }

    /** Skips the calling test in a real account, whose clock, grants and limits it cannot set. */
    public StandIn standIn() {
        return standIn != null ? standIn : Assumptions.abort("This test needs the stand-in.");
    }

    @Override
    public void close() {
        if (standIn != null) {
            standIn.close();
        } else {
            runner.run(account, List.of("drop " + vendor.databaseWord + " " + database + " cascade"));
        }
    }
}
