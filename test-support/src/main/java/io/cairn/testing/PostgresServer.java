package io.cairn.testing;

import java.nio.file.Path;
import java.util.List;

/** A running server, however it was started. */
interface PostgresServer {
    String host();

    int port();

    void runScript(String database, Path script);

    void copyLogsTo(Path folder);

    void stop();

    /** The arguments that make psql run a script as the superuser and stop at its first error. */
    static List<String> psqlArguments(String database, String script) {
        return List.of("-X", "-q", "-v", "ON_ERROR_STOP=1", "-U", TestPostgres.USER, "-d", database, "-f", script);
    }
}
