package io.cairn.ingest.nesting;

import io.cairn.connectors.load.Batch;
import io.cairn.connectors.load.Column;
import io.cairn.connectors.load.JsonText;
import io.cairn.connectors.load.ValueException;
import io.cairn.core.schema.LogicalType.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/**
 * The flat columns of one table. An object's fields are columns named {@code a__b}; a list stays a column of JSON, whose
 * elements have a layout of their own. Values that were not always of one form stay JSON.
 */
public final class Layout {
    public static final String SEPARATOR = "__";

    /**
     * A flat column.
     *
     * @param column named by its whole path from the source's column
     * @param localName its path within this table
     * @param origin the source's column that holds it
     */
    public record Field(Column column, int place, String localName, String origin) {}

    /** A list, and the layout of its elements. */
    public record Nested(Field field, Layout layout) {}

    /** Where the JSON at one place goes: to a column, to the slots of its fields, or nowhere. */
    private record Slot(
            int place, boolean keepsJson, @Nullable Map<String, Slot> fields) {
        static final Slot EMPTY = new Slot(-1, false, null);
    }

    private final String prefix;
    private final Predicate<String> keptWhole;
    private final List<Column> columns = new ArrayList<>();
    private final List<Field> values = new ArrayList<>();
    private final List<Nested> lists = new ArrayList<>();
    /** One for each of the source's columns, or the one of a list's elements. */
    private final List<Slot> slots = new ArrayList<>();

    private final List<String> emptyNames = new ArrayList<>();
    private boolean flat = true;

    private Layout(String prefix, Predicate<String> keptWhole) {
        this.prefix = prefix;
        this.keptWhole = keptWhole;
    }

    /** Lays out a source's columns. A name that is kept whole, as for a mask, is not expanded. */
    public static Layout of(List<Column> source, Map<String, Shape> shapes, int levels, Predicate<String> keptWhole) {
        Layout layout = new Layout("", keptWhole);
        for (Column column : source) {
            Shape shape = shapes.get(column.name());
            if (levels > 0
                    && shape != null
                    && !keptWhole.test(column.name())
                    && (shape.fields().isPresent()
                            || shape.element().isPresent()
                            || (shape.isEmpty() && source.size() > 1))) {
                layout.flat = false;
                layout.slots.add(layout.expand(column.name(), shape, column.name()));
            } else {
                layout.values.add(layout.add(column, column.name()));
                layout.slots.add(new Slot(layout.columns.size() - 1, true, null));
            }
        }
        return layout;
    }

    private Field add(Column column, String origin) {
        columns.add(column);
        return new Field(column, columns.size() - 1, column.name().substring(prefix.length()), origin);
    }

    private Slot expand(String name, Shape shape, String origin) {
        boolean whole = keptWhole.test(name);
        if (shape.isEmpty() && !whole) {
            emptyNames.add(name);
            return Slot.EMPTY;
        }
        if (!whole && shape.fields().isPresent()) {
            return expandFields(name, shape, origin);
        }
        Field field = add(Column.of(name, shape.type()), origin);
        Optional<Shape> element = whole ? Optional.empty() : shape.element();
        if (element.isPresent()) {
            Layout child = new Layout(name + SEPARATOR, keptWhole);
            child.slots.add(
                    element.get().fields().isPresent()
                            ? child.expandFields(name, element.get(), origin)
                            : child.expand(name + SEPARATOR + "value", element.get(), origin));
            lists.add(new Nested(field, child));
        } else {
            values.add(field);
        }
        return new Slot(field.place(), shape.type().kind() == Kind.JSON, null);
    }

    private Slot expandFields(String name, Shape shape, String origin) {
        Map<String, Slot> fields = new HashMap<>();
        shape.fields()
                .orElseThrow()
                .forEach((key, field) -> fields.put(key, expand(name + SEPARATOR + key, field, origin)));
        return new Slot(-1, false, fields);
    }

    /** Values and lists, in the order of a flattened batch. */
    public List<Column> columns() {
        return columns;
    }

    public int width() {
        return columns.size();
    }

    public List<Field> values() {
        return values;
    }

    public List<Nested> lists() {
        return lists;
    }

    /** Whether nothing is expanded. */
    public boolean isFlat() {
        return flat;
    }

    public List<String> valueNames() {
        return values.stream().map(field -> field.column().name()).toList();
    }

    /** The values of this table and of those below it. */
    public Stream<Field> allValues() {
        return Stream.concat(
                values.stream(), lists.stream().flatMap(list -> list.layout().allValues()));
    }

    public List<String> allNames() {
        return allValues().map(field -> field.column().name()).toList();
    }

    /** Whether a name lies within a value that was empty in every row, so that nothing is known of its fields. */
    public boolean hasNothingAt(String name) {
        return emptyNames.stream()
                        .map(empty -> empty + SEPARATOR)
                        .anyMatch(start -> name.regionMatches(true, 0, start, 0, start.length()))
                || lists.stream().anyMatch(list -> list.layout().hasNothingAt(name));
    }

    /** Moves a source's batch into this layout; the fields of objects come out as text. */
    public Batch flatten(BufferAllocator allocator, Batch batch) {
        if (flat) {
            return batch.take();
        }
        List<Column> carried = new ArrayList<>(
                columns.stream().map(column -> Column.text(column.name())).toList());
        for (int input = 0; input < slots.size(); input++) {
            if (slots.get(input).place() >= 0) {
                carried.set(slots.get(input).place(), batch.columns().get(input));
            }
        }
        Batch result = Batch.allocate(allocator, carried);
        try {
            result.numberRows(batch.rowNumbers());
            for (int input = 0; input < slots.size(); input++) {
                flatten(batch, input, result);
            }
            result.finish(batch.rows());
            return result;
        } catch (RuntimeException e) {
            result.close();
            throw e;
        }
    }

    private void flatten(Batch batch, int input, Batch result) {
        Slot slot = slots.get(input);
        if (slot.place() >= 0) {
            batch.vector(input).makeTransferPair(result.vector(slot.place())).transfer();
            return;
        }
        for (int row = 0; row < batch.rows(); row++) {
            String json = batch.text(input, row);
            if (json == null) {
                continue;
            }
            @Nullable String[] cells = new String[width()];
            try (JsonParser parser = JsonText.parser(json)) {
                parser.nextToken();
                fill(slot, parser, json, cells);
            } catch (JacksonException | ValueException e) {
                throw batch.failure(input, row, changed());
            }
            for (int cell = 0; cell < cells.length; cell++) {
                result.set(cell, row, cells[cell]);
            }
        }
    }

    /** Gives the cells of each element of a list that has this layout, with its position from 0. */
    public void forEachElement(@Nullable String list, ObjIntConsumer<@Nullable String[]> consumer) {
        if (list == null) {
            return;
        }
        try (JsonParser parser = JsonText.parser(list)) {
            JsonToken first = parser.nextToken();
            if (first == JsonToken.VALUE_NULL) {
                return;
            }
            if (first != JsonToken.START_ARRAY) {
                throw changed();
            }
            for (int position = 0; parser.nextToken() != JsonToken.END_ARRAY; position++) {
                @Nullable String[] cells = new String[width()];
                fill(slots.get(0), parser, list, cells);
                consumer.accept(cells, position);
            }
        } catch (JacksonException e) {
            throw changed();
        }
    }

    private static void fill(Slot slot, JsonParser parser, String json, @Nullable String[] cells) {
        JsonToken token = parser.currentToken();
        if (token == JsonToken.VALUE_NULL) {
            return;
        }
        if (slot.keepsJson()) {
            cells[slot.place()] = token.isStructStart()
                    ? JsonText.raw(parser, json)
                    : token == JsonToken.VALUE_STRING ? JsonText.quote(parser.getString()) : parser.getString();
        } else if (slot.place() >= 0 && token.isScalarValue()) {
            cells[slot.place()] = parser.getString();
        } else if (slot.place() < 0 && token == JsonToken.START_OBJECT) {
            while (parser.nextToken() != JsonToken.END_OBJECT) {
                Slot field = slot.fields() == null
                        ? Slot.EMPTY
                        : slot.fields().getOrDefault(parser.currentName(), Slot.EMPTY);
                parser.nextToken();
                fill(field, parser, json, cells);
            }
        } else if (slot.equals(Slot.EMPTY) && token == JsonToken.START_ARRAY) {
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                fill(slot, parser, json, cells);
            }
        } else {
            throw changed();
        }
    }

    private static ValueException changed() {
        return new ValueException("has a form that it did not have when the load was planned, so run the load again");
    }
}
