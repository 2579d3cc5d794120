package io.cairn.connectors.databricks;

import io.cairn.connectors.warehouse.WarehouseClient;
import io.cairn.core.schema.ColumnDefinition;
import io.cairn.core.schema.DatasetDefinition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What SHOW TABLE EXTENDED or DESCRIBE EXTENDED tells of a table. */
record TableDescription(String name, Map<String, String> facts, List<ColumnDefinition> columns) {
    private static final String TREE = "Schema: root\n";

    /** Values such as a view's text span lines, so only these words start a fact. */
    private static final Pattern FACT = Pattern.compile(
            "(?m)^(Catalog|Database|Table|Owner|Created Time|Last Access|Created By|Type|Provider|Comment|Collation|Num Buckets"
                    + "|Bucket Columns|Sort Columns|View Text|View Original Text|View Schema Mode|View Catalog and Namespace|View Query Output Columns|Table Properties"
                    + "|Statistics|Location|Serde Library|InputFormat|OutputFormat|Storage Properties|Partition Provider|Partition Columns): ");

    /** All the tables of a schema in one query, which works only in the current catalog. */
    static void ofSchema(WarehouseClient client, String catalog, String schema, Consumer<TableDescription> tables) {
        client.execute("use catalog " + client.dialect().quote(catalog));
        client.forEach("show table extended in " + client.dialect().quote(schema) + " like '*'", row -> {
            if (!row.getBoolean("isTemporary")) {
                tables.accept(parse(row.getString("tableName"), row.getString("information")));
            }
        });
    }

    static TableDescription parse(String name, String information) {
        int tree = information.lastIndexOf(TREE);
        String head = tree < 0 ? information : information.substring(0, tree);
        List<MatchResult> starts = FACT.matcher(head).results().toList();
        Map<String, String> facts = new HashMap<>();
        for (int index = 0; index < starts.size(); index++) {
            int end = index + 1 < starts.size() ? starts.get(index + 1).start() : head.length();
            facts.putIfAbsent(
                    starts.get(index).group(1),
                    head.substring(starts.get(index).end(), end).strip());
        }
        return new TableDescription(
                name, facts, tree < 0 ? List.of() : SchemaTree.columns(information.substring(tree + TREE.length())));
    }

    /** One table. Its columns end at a blank or {@code #} row, and its facts follow their heading. */
    static TableDescription ofTable(WarehouseClient client, List<String> path) {
        Map<String, String> facts = new HashMap<>();
        List<ColumnDefinition> columns = new ArrayList<>();
        List<String> headings = new ArrayList<>();
        client.forEach("describe table extended " + client.dialect().path(path), row -> {
            String first = Objects.requireNonNullElse(row.getString(1), "");
            if (first.isBlank() || first.startsWith("# ")) {
                headings.add(first);
            } else if (headings.isEmpty()) {
                columns.add(DatabricksTypes.column(first, row.getString(2)).withComment(row.getString(3)));
            } else if (headings.contains("# Detailed Table Information")) {
                facts.putIfAbsent(first, Objects.requireNonNullElse(row.getString(2), ""));
            }
        });
        return new TableDescription(path.get(2), facts, columns);
    }

    @Nullable
    String viewText() {
        return facts.get("View Text");
    }

    DatasetDefinition definition(List<String> path) {
        DatasetDefinition.Builder definition = UnityCatalog.table(
                        path, facts.getOrDefault("Type", "MANAGED"), facts.get("Provider"), facts.get("Location"))
                .definition();
        columns.forEach(definition::column);
        return definition
                .owner(facts.get("Owner"))
                .comment(facts.get("Comment"))
                .viewSql(viewText())
                .build();
    }
}
