package io.cairn.catalog.profiles;

import static java.util.Objects.requireNonNull;

import io.cairn.catalog.model.Figures;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.jr.ob.JSON;

/** The stored form of {@link Figures}: a JSON object, with each item of a list as an array. */
final class FiguresJson {
    private FiguresJson() {}

    static String write(Figures figures) {
        Map<String, @Nullable Object> json = new LinkedHashMap<>();
        json.put("min", figures.min());
        json.put("max", figures.max());
        json.put("mean", figures.mean());
        json.put("deviation", figures.deviation());
        json.put("unmeasured", figures.unmeasuredCount());
        Figures.Lengths lengths = figures.lengths();
        json.put("lengths", lengths == null ? null : List.of(lengths.min(), lengths.max(), lengths.mean()));
        json.put("quantiles", arrays(figures.quantiles(), item -> List.of(item.percent(), item.value())));
        json.put("histogram", arrays(figures.histogram(), item -> List.of(item.from(), item.to(), item.count())));
        json.put("frequent", arrays(figures.frequentValues(), item -> List.of(item.value(), item.count())));
        return JSON.std.asString(json);
    }

    static Figures read(String text) {
        Map<String, Object> json = JSON.std.mapFrom(text);
        return new Figures(
                (String) json.get("min"),
                (String) json.get("max"),
                (String) json.get("mean"),
                (String) json.get("deviation"),
                json.get("unmeasured") instanceof Number count ? count.longValue() : null,
                json.get("lengths") instanceof List<?> item
                        ? new Figures.Lengths(whole(item, 0), whole(item, 1), ((Number) item.get(2)).doubleValue())
                        : null,
                items(json, "quantiles", item -> new Figures.Quantile((int) whole(item, 0), text(item, 1))),
                items(json, "histogram", item -> new Figures.Bucket(text(item, 0), text(item, 1), whole(item, 2))),
                items(json, "frequent", item -> new Figures.FrequentValue(text(item, 0), whole(item, 1))));
    }

    private static <T> List<List<Object>> arrays(List<T> items, Function<T, List<Object>> toArray) {
        return items.stream().map(toArray).toList();
    }

    private static <T> List<T> items(Map<String, Object> json, String key, Function<List<?>, T> toItem) {
        return ((List<?>) requireNonNull(json.get(key)))
                .stream().map(array -> toItem.apply((List<?>) array)).toList();
    }

    private static long whole(List<?> array, int index) {
        return ((Number) array.get(index)).longValue();
    }

    private static String text(List<?> array, int index) {
        return (String) array.get(index);
    }
}
