package io.cairn.testing.warehouse;

import java.nio.file.Path;
import java.security.PublicKey;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;

/** One account on a loopback port, with the levers that tests pull: its clock, grants, limits, history and faults. */
public final class StandIn implements AutoCloseable {
    public static final String USER = "CRAWLER";

    /** The password, the access token and the OAuth client's secret. */
    public static final String SECRET = "quartz-scree-77";

    private final Account account;
    private final Wire wire;

    public StandIn(Vendor vendor) {
        this.account = new Account(vendor);
        this.wire = vendor == Vendor.SNOWFLAKE ? new SnowflakeWire(account) : new DatabricksWire(account);
        wire.start();
    }

    public String hostAndPort() {
        return wire.hostAndPort();
    }

    /** An address that signs in, and names no database. */
    public String address() {
        return account.vendor == Vendor.SNOWFLAKE
                ? "snowflake://" + USER + ":" + SECRET + "@" + hostAndPort() + "?warehouse=SMALL"
                : "databricks://token:" + SECRET + "@" + hostAndPort() + "?http_path=/sql/1.0/warehouses/w1";
    }

    /** Runs statements in the vendor's SQL as an administrator, past the driver and unrecorded. */
    public void execute(String script) {
        try (SqlSession session = account.openSession("")) {
            MaskedSql.split(script, account.vendor).forEach(session::execute);
        }
    }

    /** Every statement that has come through a driver. */
    public List<String> received() {
        return List.copyOf(account.received);
    }

    /** The tag that the last session gave its statements. */
    public String queryTag() {
        return account.lastTag;
    }

    /** Has the hook called before each statement runs. It may pull the other levers, or throw a {@link Refusal}. */
    public void beforeEachStatement(Consumer<String> hook) {
        account.before = hook;
    }

    /** Has the hook called when a statement has run, before it is answered. */
    public void afterEachStatement(Consumer<String> hook) {
        account.after = hook;
    }

    /** Takes away every grant on a database, schema or table, system ones too, so that it is neither listed nor read. */
    public void revoke(List<String> path) {
        account.metadata.hide(path, true);
    }

    public void grant(List<String> path) {
        account.metadata.hide(path, false);
    }

    /** Leaves a schema or table listed, but refuses its rows. */
    public void revokeSelect(List<String> path) {
        account.unreadable.add(Metadata.key(path));
    }

    /** Makes every token and session expired, or valid again. */
    public void expireTokens(boolean expired) {
        account.expired = expired;
    }

    /** How long an OAuth token of Databricks lasts. */
    public void tokensLast(Duration lifetime) {
        account.tokenLifetime = lifetime;
    }

    /** Registers the key with which the Snowflake user signs in. */
    public void trust(PublicKey key) {
        account.publicKey = key;
    }

    /** The most rows that a query of the information schema gives before it is "too much data". */
    public void limitInformationSchema(int rows) {
        account.mostMetadataRows = rows;
    }

    /** Cuts results short with no error: as Databricks does with huge ones, and Snowflake by a user's ROWS_PER_RESULTSET. */
    public void limitResults(int rows) {
        account.mostResultRows = rows;
    }

    /** Lets time pass, so that what lags arrives. */
    public void advance(Duration time) {
        account.advance(time);
    }

    public Instant now() {
        return account.now();
    }

    public AccountRecords records() {
        return new AccountRecords(account);
    }

    /** The files that lie in stages and volumes. */
    public List<Path> stagedFiles() {
        return account.files.all();
    }

    @Override
    public void close() {
        wire.stop();
        account.close();
    }
}
