package io.cairn.testing;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** One database on a {@link TestPostgres}. Closing drops it. */
public final class TestDatabase implements AutoCloseable {
    private final TestPostgres server;
    private final String name;

    TestDatabase(TestPostgres server, String name) {
        this.server = server;
        this.name = name;
    }

    static String quote(String identifier) {
        return '"' + identifier.replace("\"", "\"\"") + '"';
    }

    public String name() {
        return name;
    }

    public TestPostgres server() {
        return server;
    }

    /** The superuser's address, as in {@code postgresql://user:password@127.0.0.1:port/database}. */
    public String address() {
        return address(TestPostgres.USER, TestPostgres.PASSWORD);
    }

    public String address(String user, String password) {
        return server.address(user, password) + "/" + encodedName();
    }

    /** The superuser's address by way of a proxy. */
    public String addressThrough(TcpProxy proxy) {
        return address().replace("@" + server.host() + ":" + server.port(), "@127.0.0.1:" + proxy.port());
    }

    /** A new connection as the superuser, which the caller closes. */
    public Connection connect() throws SQLException {
        String url = "jdbc:postgresql://" + server.host() + ":" + server.port() + "/" + encodedName();
        return DriverManager.getConnection(url, TestPostgres.USER, TestPostgres.PASSWORD);
    }

    /** Runs one statement, or several with semicolons between them, as the superuser. */
    public void execute(String sql) {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            statement.execute(sql);
        } catch (SQLException e) {
            throw new IllegalStateException(e.getMessage(), e);
        }
    }

    /** Runs a script such as pg_dump writes, stopping at its first error. */
    public void load(Path psqlScript) {
        server.runScript(name, psqlScript);
    }

    private String encodedName() {
        return URLEncoder.encode(name, StandardCharsets.UTF_8).replace("+", "%20");
    }

    @Override
    public void close() {
        server.execute("drop database if exists " + quote(name) + " with (force)");
    }
}
