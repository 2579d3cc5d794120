package io.cairn.connectors.warehouse;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * The part of a database's information schema that one query asks for.
 *
 * @param names of the tables; empty for all in the schemas
 */
public record Slice(String database, List<String> schemas, List<String> names) {
    /** Keeps a statement far below the warehouses' limits on its length. */
    static final int MOST_NAMES = 2_000;

    public String condition(WarehouseDialect sql, String schemaColumn, String nameColumn) {
        return schemaColumn + " in " + sql.literals(schemas)
                + (names.isEmpty() ? "" : " and " + nameColumn + " in " + sql.literals(names));
    }

    static List<Slice> ofSchemas(String database, List<String> schemas) {
        return pages(schemas, MOST_NAMES).stream()
                .map(page -> new Slice(database, page, List.of()))
                .toList();
    }

    /**
     * Reads this slice, and in smaller parts for as long as the warehouse finds it too much.
     *
     * @param namesIn the tables of a schema
     */
    void read(Consumer<Slice> reader, Function<String, List<String>> namesIn) {
        try {
            reader.accept(this);
        } catch (WarehouseFailure e) {
            if (!e.isTooMuchData() || (schemas.size() == 1 && names.size() == 1)) {
                throw e;
            }
            parts(namesIn).forEach(part -> part.read(reader, namesIn));
        }
    }

    private List<Slice> parts(Function<String, List<String>> namesIn) {
        if (schemas.size() > 1) {
            return halves(schemas).stream()
                    .map(half -> new Slice(database, half, names))
                    .toList();
        }
        return halves(names.isEmpty() ? namesIn.apply(schemas.get(0)) : names).stream()
                .map(part -> new Slice(database, schemas, part))
                .toList();
    }

    /** Two halves, or more parts if those would be too long. */
    static List<List<String>> halves(List<String> items) {
        return pages(items, Math.min(MOST_NAMES, (items.size() + 1) / 2));
    }

    static List<List<String>> pages(List<String> items, int size) {
        List<List<String>> pages = new ArrayList<>();
        for (int start = 0; start < items.size(); start += size) {
            pages.add(items.subList(start, Math.min(items.size(), start + size)));
        }
        return pages;
    }
}
