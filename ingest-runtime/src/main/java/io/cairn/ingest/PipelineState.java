package io.cairn.ingest;

import static java.util.Objects.requireNonNull;

import io.cairn.connectors.load.JsonText;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.jr.ob.JSON;

/**
 * The document that commits with each load.
 *
 * @param filled the target's columns that the load filled, by table suffix
 * @param dropped those that only earlier loads filled
 * @param keyMasks by column of the key, what tells its mask from any other; empty if it had none
 * @param repeat names what the load read if reading it again would double rows; else empty
 */
record PipelineState(
        Position position,
        Map<String, List<String>> filled,
        Map<String, List<String>> dropped,
        Map<String, String> keyMasks,
        String repeat,
        Counts counts) {
    static final PipelineState NONE =
            new PipelineState(Position.NONE, Map.of(), Map.of(), Map.of(), "", new Counts(0, 0, 0, 0));
    private static final int VERSION = 1;

    /**
     * How far the pipeline has read.
     *
     * @param table identifies the {@code source_table}; empty until rows are loaded
     * @param cursor the cursor's column; empty if there was none
     * @param order how its values were compared
     * @param value the highest cursor loaded
     * @param tieColumns the columns hashed in the attachment; empty if the rows at that value are not known
     */
    record Position(
            String table,
            String cursor,
            Cursor.Order order,
            @Nullable String value,
            List<String> tieColumns) {
        static final Position NONE = new Position("", "", Cursor.Order.TEXT, null, List.of());
    }

    record Counts(long read, long written, long rejected, long bytes) {}

    String toJson() {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        fields.put("version", VERSION);
        fields.put("table", position.table());
        fields.put("cursor", position.cursor());
        fields.put("order", position.order().name());
        fields.put("value", position.value());
        fields.put("tieColumns", position.tieColumns());
        fields.put("filled", filled);
        fields.put("dropped", dropped);
        fields.put("keyMasks", keyMasks);
        fields.put("repeat", repeat);
        fields.put("counts", List.of(counts.read(), counts.written(), counts.rejected(), counts.bytes()));
        StringBuilder ascii = new StringBuilder();
        JsonText.print(fields)
                .chars()
                .forEach(unit -> ascii.append(
                        unit < 0x7F
                                ? Character.toString(unit)
                                : "\\u" + HexFormat.of().toHexDigits((char) unit)));
        return ascii.toString();
    }

    @SuppressWarnings("unchecked") // A wrong cast is caught below.
    static Optional<PipelineState> parse(String json) {
        try {
            Map<String, Object> fields = JSON.std.mapFrom(json);
            Function<String, Object> field = name -> requireNonNull(fields.get(name));
            if (!field.apply("version").equals(VERSION)) {
                return Optional.empty();
            }
            long[] counts = ((List<Number>) field.apply("counts"))
                    .stream().mapToLong(Number::longValue).toArray();
            return Optional.of(new PipelineState(
                    new Position(
                            (String) field.apply("table"),
                            (String) field.apply("cursor"),
                            Cursor.Order.valueOf((String) field.apply("order")),
                            (String) fields.get("value"),
                            (List<String>) field.apply("tieColumns")),
                    (Map<String, List<String>>) field.apply("filled"),
                    (Map<String, List<String>>) field.apply("dropped"),
                    (Map<String, String>) field.apply("keyMasks"),
                    (String) field.apply("repeat"),
                    new Counts(counts[0], counts[1], counts[2], counts[3])));
        } catch (RuntimeException e) {
            return Optional.empty();
        }
    }
}
