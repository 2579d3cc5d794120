package io.cairn.connectors.databricks;

import io.cairn.core.schema.ColumnDefinition;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the indented tree in which Spark prints a table's columns. */
final class SchemaTree {
    private static final Pattern LINE =
            Pattern.compile("((?: \\|   )*) \\|-- (.*): (.+?)(?: \\(\\w+ = (true|false)\\))?");
    private static final int INDENT = 5;
    private static final Map<String, String> SQL_NAMES =
            Map.of("integer", "int", "long", "bigint", "short", "smallint", "byte", "tinyint");

    private record Node(int depth, String name, String type, boolean nullable) {}

    private final Deque<Node> nodes = new ArrayDeque<>();

    private SchemaTree() {}

    static List<ColumnDefinition> columns(String text) {
        SchemaTree tree = new SchemaTree();
        text.lines()
                .map(LINE::matcher)
                .filter(Matcher::matches)
                .forEach(line -> tree.nodes.add(new Node(
                        line.group(1).length() / INDENT,
                        line.group(2),
                        line.group(3),
                        !"false".equals(line.group(4)))));
        List<ColumnDefinition> columns = new ArrayList<>();
        while (!tree.nodes.isEmpty()) {
            Node column = tree.nodes.remove();
            columns.add(DatabricksTypes.column(column.name(), tree.type(column)).withNullable(column.nullable()));
        }
        return columns;
    }

    /** The type in SQL, made of the lines under the node. */
    private String type(Node node) {
        StringJoiner inner = new StringJoiner(",", "<", ">").setEmptyValue("");
        while (!nodes.isEmpty() && nodes.element().depth() > node.depth()) {
            Node child = nodes.remove();
            String name = child.name().matches("\\w+") ? child.name() : DatabricksDialect.INSTANCE.quote(child.name());
            inner.add((node.type().equals("struct") ? name + ":" : "") + type(child));
        }
        return SQL_NAMES.getOrDefault(node.type(), node.type()) + inner;
    }
}
