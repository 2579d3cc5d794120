package io.cairn.app.output;

import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Things of one kind: a table of some of their keys, or a JSON array with all. */
public record Listing(List<String> columns, List<JsonObject> rows) implements Printable {
    static final String YAML = "yaml";

    /** The one with this name. If it has a file, that is its text, so that it can be saved and applied. */
    public Printable only(String kind, String name) {
        JsonObject row = rows.stream()
                .filter(each -> name.equals(each.get("name")))
                .findFirst()
                .orElseThrow(() -> new CairnException(
                        ErrorCode.NOT_FOUND,
                        "There is no " + kind + " named '" + name + "'. See: cairn get " + kind + "s"));
        return page(row);
    }

    static Printable page(JsonObject row) {
        Object yaml = row.get(YAML);
        return Printable.of(
                row,
                yaml != null
                        ? yaml.toString().stripTrailing()
                        : row.entrySet().stream()
                                .filter(entry -> !text(entry.getValue()).isEmpty())
                                .map(entry -> entry.getKey() + ": " + text(entry.getValue()))
                                .collect(Collectors.joining("\n")));
    }

    @Override
    public void print(Terminal terminal) {
        TextTable table = new TextTable();
        table.add(columns.stream()
                .map(column -> column.replaceAll("(?=\\p{Upper})", " ").toUpperCase(Locale.ROOT))
                .toArray(String[]::new));
        rows.forEach(row -> table.add(columns.stream()
                .map(column -> Words.excerpt(text(row.get(column)), 100))
                .toArray(String[]::new)));
        table.print(terminal, "");
    }

    private static String text(@Nullable Object value) {
        return value instanceof List<?> items
                ? items.stream().map(String::valueOf).collect(Collectors.joining(", "))
                : Objects.toString(value, "");
    }

    @Override
    public Object toJson() {
        return rows;
    }
}
