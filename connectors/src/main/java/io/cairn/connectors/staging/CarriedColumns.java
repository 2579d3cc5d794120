package io.cairn.connectors.staging;

import static java.util.stream.Collectors.joining;

import io.cairn.connectors.load.Batch;
import io.cairn.connectors.load.Column;
import io.cairn.connectors.load.LoadContext;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;

/**
 * For a merge that writes whole rows into a table that has more columns than the load: holds the incoming rows until
 * the rows that they replace have been read, and gives them those rows' values in the other columns.
 */
public final class CarriedColumns implements AutoCloseable {
    private final Staging staging;
    private final List<String> incoming;
    private final List<Column> all;
    private final List<String> key;

    public CarriedColumns(LoadContext context, List<Column> incoming, List<Column> all, List<String> key) {
        this.staging = Staging.open(context);
        this.incoming = Column.names(incoming);
        this.all = all;
        this.key = key;
        staging.createTable("incoming", incoming);
        staging.createTable("replaced", all);
    }

    /** Says that a value that does not fit is one of the target's own, not one of the load's. */
    public static CairnException ofStoredRows(CairnException failure) {
        return failure.code() != ErrorCode.INVALID_VALUE
                ? failure
                : new CairnException(
                        failure.code(),
                        "The rows already in the target cannot be written again. " + failure.getMessage());
    }

    public void addIncoming(Batch batch) {
        staging.append("incoming", batch);
    }

    /** Takes stored rows, with all columns. */
    public void addReplaced(Batch batch) {
        staging.append("replaced", batch);
    }

    /** Delivers the incoming rows with all columns, then forgets the replaced ones. The output owns each batch. */
    public void join(int pageRows, Consumer<Batch> output) {
        List<String> names = Column.names(all);
        String columns = names.stream()
                .map(name -> incoming.contains(name) ? "i.c" + incoming.indexOf(name) : "r.c" + names.indexOf(name))
                .collect(joining(", "));
        String replaced = Staging.latestPerKey(
                "replaced", key.stream().map(names::indexOf).toList(), OptionalInt.empty());
        String sameKey = key.stream()
                .map(name -> "i.c" + incoming.indexOf(name) + " = r.c" + names.indexOf(name))
                .collect(joining(" and "));
        staging.query(
                "select " + columns + " from incoming i left join (" + replaced + ") r on " + sameKey,
                all,
                pageRows,
                output);
        staging.execute("delete from replaced");
    }

    @Override
    public void close() {
        staging.close();
    }
}
