package io.cairn.connectors.history;

import java.util.List;
import java.util.stream.Stream;

/** What must be known of a system to replay its statements. The defaults suit database, schema and table names. */
public interface QueryConventions {
    QueryConventions STANDARD = new QueryConventions() {};

    /** Stands in a search path for the schema that is named after the user. */
    String USER_SCHEMA = "$user";

    /** The schemas in which a new connection looks for tables. The database or the user is empty if unknown. */
    default List<String> searchPath(String database, String user) {
        return List.of();
    }

    /**
     * The dataset paths that a table name may mean, in the order the system tries them.
     *
     * @param database the connection's; empty if it has none
     * @return at least one path; the first stands for the table when none is catalogued
     */
    default List<List<String>> resolve(String database, List<String> searchPath, List<String> name) {
        List<String> above = database.isEmpty() || name.size() > 2 ? List.of() : List.of(database);
        if (name.size() > 1 || searchPath.isEmpty()) {
            return List.of(Stream.concat(above.stream(), name.stream()).toList());
        }
        return searchPath.stream()
                .map(schema -> Stream.concat(above.stream(), Stream.of(schema, name.get(0)))
                        .toList())
                .toList();
    }

    /** Asked only of tables that are not catalogued. */
    default boolean isSystemTable(List<String> path) {
        return path.size() > 1 && path.get(path.size() - 2).equalsIgnoreCase("information_schema");
    }

    /** Whether a connection can reach the tables of other databases than its own. */
    default boolean crossesDatabases() {
        return true;
    }

    /** Whether {@code USE x} takes a schema of the current database where there is no database of that name. */
    default boolean useFallsBackToSchema() {
        return false;
    }

    /** Whether a statement that fails takes its whole transaction with it. */
    default boolean failureAbortsTransaction() {
        return false;
    }
}
