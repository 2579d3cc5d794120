package io.cairn.connectors.warehouse;

import io.cairn.connectors.load.Column;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A target table and its staged rows, with the statements that apply them. Each statement is atomic.
 *
 * @param rows what follows FROM to read the staged rows
 * @param key the main table's key; in a child, the columns that hold it
 */
public record StagedTable(LoadDialect dialect, List<String> path, List<Column> columns, List<String> key, String rows) {
    public String name() {
        return dialect.client().dialect().path(path);
    }

    /** The staged rows in the target's names and types, up to and without FROM. */
    public String select() {
        return IntStream.range(0, columns.size())
                .mapToObj(index -> dialect.writing(columns.get(index), "c" + index) + " as "
                        + quote(columns.get(index).name()))
                .collect(Collectors.joining(", ", "select ", ""));
    }

    public String insert() {
        return "insert into " + name() + " (" + names("") + ") " + select() + " from " + rows;
    }

    public String overwrite() {
        return "insert " + dialect.overwriteWords() + " " + name() + " (" + names("") + ") " + select() + " from "
                + rows;
    }

    public String merge() {
        return mergeWhere("true");
    }

    /** Updates only the rows, {@code t}, that also meet a condition. */
    String mergeWhere(String condition) {
        String assignments = Column.names(columns).stream()
                .filter(name -> !key.contains(name))
                .map(name -> quote(name) + " = s." + quote(name))
                .collect(Collectors.joining(", "));
        return "merge into " + name() + " t using (" + select() + " from " + rows + ") s on " + matches()
                + (assignments.isEmpty() ? "" : " when matched and " + condition + " then update set " + assignments)
                + " when not matched then insert (" + names("") + ") values (" + names("s.") + ")";
    }

    /** Removes this child's rows of every staged parent, and adds its staged rows if it has any. */
    public String replaceChildrenOf(StagedTable parent, boolean hasRows) {
        String parents = Column.names(columns).stream()
                .map(name -> (key.contains(name) ? parent.value(parent.key.get(key.indexOf(name))) : "null") + " as "
                        + quote(name))
                .collect(Collectors.joining(", ", "select ", ", true as cairn_parent from " + parent.rows));
        return "merge into " + name() + " t using (" + parents
                + (hasRows ? " union all " + select() + ", false from " + rows : "")
                + ") s on s.cairn_parent and " + matches() + " when matched then delete"
                + (hasRows
                        ? " when not matched and not s.cairn_parent then insert (" + names("") + ") values ("
                                + names("s.") + ")"
                        : "");
    }

    private String matches() {
        return key.stream()
                .map(name -> "t." + quote(name) + " = s." + quote(name))
                .collect(Collectors.joining(" and "));
    }

    private String value(String name) {
        int index = Column.names(columns).indexOf(name);
        return dialect.writing(columns.get(index), "c" + index);
    }

    private String names(String prefix) {
        return columns.stream().map(column -> prefix + quote(column.name())).collect(Collectors.joining(", "));
    }

    private String quote(String name) {
        return dialect.client().dialect().quote(name);
    }
}
