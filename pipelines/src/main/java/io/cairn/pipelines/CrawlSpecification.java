package io.cairn.pipelines;

import static java.util.Objects.requireNonNull;

import io.cairn.connectors.history.HistoryLimits;
import io.cairn.connectors.spi.NameFilter;
import io.cairn.connectors.spi.Scope;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.jr.ob.JSON;

/**
 * What a metadata pipeline crawls. It is stored as JSON with the keys of the pipeline file format.
 *
 * @param address without its secrets
 * @param secret the name of the secret whose entries complete the address
 */
public record CrawlSpecification(String address, @Nullable String secret, CrawlOptions options) {
    public Scope scope() {
        return options.scope();
    }

    public boolean deep() {
        return options.deep();
    }

    public @Nullable String queryLog() {
        return options.queryLog();
    }

    String toJson() {
        Map<String, Object> keys = new LinkedHashMap<>();
        keys.put("database_filter", toMap(scope().databases()));
        keys.put("schema_filter", toMap(scope().schemas()));
        keys.put("table_filter", toMap(scope().datasets()));
        Optional.ofNullable(queryLog()).ifPresent(glob -> keys.put("query_log", glob));
        Optional.ofNullable(options.historyLimits().days()).ifPresent(days -> keys.put("query_log_duration", days));
        Optional.ofNullable(options.historyLimits().statements()).ifPresent(most -> keys.put("result_limit", most));
        options.profile().addTo(keys);
        Map<String, Object> source = new TreeMap<>(Map.of("address", address, "options", keys));
        if (secret != null) {
            source.put("secret", secret);
        }
        return JSON.std.asString(
                new TreeMap<>(Map.of("type", "metadata", "mode", deep() ? "deep" : "shallow", "source", source)));
    }

    static CrawlSpecification parse(String json) {
        Map<?, ?> top = JSON.std.mapFrom(json);
        Map<?, ?> source = object(top, "source");
        Map<?, ?> options = object(source, "options");
        Scope scope = Scope.of(
                filter(options, "database_filter"), filter(options, "schema_filter"), filter(options, "table_filter"));
        return new CrawlSpecification(
                (String) requireNonNull(source.get("address")),
                (String) source.get("secret"),
                CrawlOptions.shallow(scope)
                        .withDeep("deep".equals(top.get("mode")))
                        .withProfile(ProfileSettings.from(options))
                        .withQueryLog((String) options.get("query_log"))
                        .withHistoryLimits(new HistoryLimits(
                                (Integer) options.get("query_log_duration"), (Integer) options.get("result_limit"))));
    }

    private static Map<String, List<String>> toMap(NameFilter filter) {
        return new TreeMap<>(Map.of("includes", filter.includes(), "excludes", filter.excludes()));
    }

    private static NameFilter filter(Map<?, ?> options, String key) {
        Map<?, ?> filter = object(options, key);
        return NameFilter.of(strings(filter, "includes"), strings(filter, "excludes"));
    }

    static Map<?, ?> object(Map<?, ?> parent, String key) {
        return parent.get(key) instanceof Map<?, ?> map ? map : Map.of();
    }

    static List<String> strings(Map<?, ?> parent, String key) {
        return parent.get(key) instanceof List<?> list
                ? list.stream().map(String.class::cast).toList()
                : List.of();
    }
}
