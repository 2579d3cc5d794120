package io.cairn.ingest;

import static java.util.stream.Collectors.joining;

import io.cairn.connectors.load.Column;
import io.cairn.connectors.load.Strategy;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.ingest.masks.Masks;
import io.cairn.ingest.nesting.Layout;
import io.cairn.ingest.nesting.Shape;
import io.cairn.pipelines.loads.MaskRule;
import io.cairn.pipelines.loads.ReadOptions;
import io.cairn.pipelines.loads.TypeHint;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The options, with each column name resolved against the source.
 *
 * @param read the source's columns that must be read
 * @param layout of those columns
 */
record Selection(
        List<Column> read,
        Layout layout,
        List<String> key,
        @Nullable String cursor,
        Map<String, MaskRule> masks,
        Map<String, TypeHint> hints,
        Set<String> excluded) {
    private static final int NAMES_SHOWN = 30;

    static Selection of(
            Ends ends, Map<String, Shape> shapes, Map<String, MaskRule> extraMasks, Set<String> extraExclusions) {
        ReadOptions options = ends.request().read();
        List<Column> columns = ends.source().columns();
        if (columns.isEmpty()) {
            return new Selection(
                    columns,
                    Layout.of(columns, shapes, 0, name -> true),
                    List.of(),
                    null,
                    Map.of(),
                    Map.of(),
                    Set.of());
        }
        requireDistinct(columns);
        List<String> mentioned = Stream.of(
                        options.masks().keySet(),
                        options.typeHints().keySet(),
                        options.excludedColumns(),
                        extraMasks.keySet(),
                        extraExclusions)
                .flatMap(Collection::stream)
                .toList();
        Predicate<String> keptWhole = name -> mentioned.stream().anyMatch(typed -> Naming.resemble(typed, name));
        Layout whole = Layout.of(columns, shapes, options.maxNesting(), keptWhole);
        List<String> everywhere = whole.allNames();
        List<String> own = whole.valueNames();

        Map<String, MaskRule> masks = new LinkedHashMap<>();
        Predicate<String> isPresent = name -> everywhere.contains(name) || !whole.hasNothingAt(name);
        options.masks().forEach((name, rule) -> {
            if (isPresent.test(name)) {
                masks.put(resolve("mask", name, everywhere), rule);
            }
        });
        extraMasks.forEach((name, rule) -> masks.putIfAbsent(resolve("mask", name, everywhere), rule));
        Set<String> excluded = Stream.concat(options.excludedColumns().stream(), extraExclusions.stream())
                .filter(isPresent)
                .map(name -> resolve("sql_exclude_columns", name, everywhere))
                .collect(Collectors.toSet());
        masks.keySet().removeAll(excluded);
        Map<String, TypeHint> hints = new HashMap<>();
        options.typeHints()
                .forEach((name, hint) -> Naming.find(name, everywhere)
                        .ifPresentOrElse(
                                found -> hints.put(found, hint),
                                () -> ends.warn("type_hints names '" + name + "', which the source does not have.")));
        List<String> key = options.primaryKey().stream()
                .map(name -> resolve("primary_key", name, own))
                .distinct()
                .toList();
        String cursor = options.cursor() == null ? null : resolve("incremental_key", options.cursor(), own);

        List<Column> read = columns.stream()
                .filter(column ->
                        !excluded.contains(column.name()) || column.name().equals(cursor))
                .toList();
        if (!excluded.isEmpty() && excluded.containsAll(everywhere)) {
            throw invalid("Every column is excluded, so there is nothing to load.");
        }
        checkKey(key, masks, excluded, ends.request().write().strategy());
        Layout layout = Layout.of(read, shapes, options.maxNesting(), keptWhole);
        if (!layout.lists().isEmpty()) {
            checkLinks(key, masks);
        }
        return new Selection(read, layout, key, cursor, masks, hints, excluded);
    }

    private static void requireDistinct(List<Column> columns) {
        Set<String> seen = new HashSet<>();
        for (Column column : columns) {
            if (!seen.add(column.name())) {
                throw invalid("The source has two columns named '" + column.name() + "'. Give one another name.");
            }
        }
    }

    private static void checkKey(
            List<String> key, Map<String, MaskRule> masks, Set<String> excluded, Strategy strategy) {
        if (strategy == Strategy.MERGE && key.isEmpty()) {
            throw invalid("A merge needs a primary_key.");
        }
        for (String name : key) {
            MaskRule mask = masks.get(name);
            if (excluded.contains(name)) {
                throw invalid("The key column '" + name + "' cannot be excluded. Mask it with hash instead.");
            }
            if (strategy == Strategy.MERGE && mask != null && !mask.isHash()) {
                throw invalid("The merge key '" + name + "' cannot take the mask " + mask.algorithm()
                        + ". Use hash, sha256, md5 or hmac.");
            }
        }
    }

    /** Child rows name their parent by its masked key, which must still tell parents apart, in this run and the next. */
    private static void checkLinks(List<String> key, Map<String, MaskRule> masks) {
        for (String name : key) {
            MaskRule mask = masks.get(name);
            if (mask != null && !mask.isHash()) {
                throw invalid("Child tables refer to the key '" + name + "', so it cannot take the mask "
                        + mask.algorithm() + ". Use a hash, or leave out primary_key.");
            }
        }
    }

    private static String resolve(String option, String typed, List<String> names) {
        return Naming.find(typed, names)
                .orElseThrow(() ->
                        invalid(option + " names the column '" + typed + "', which the source does not have. It has: "
                                + names.stream().limit(NAMES_SHOWN).collect(joining(", "))
                                + (names.size() > NAMES_SHOWN ? " and more." : ".")));
    }

    private static CairnException invalid(String message) {
        return new CairnException(ErrorCode.INVALID_ARGUMENT, message);
    }

    /** By column of the key, its mask's fingerprint; empty if it has none. */
    Map<String, String> keyMasks() {
        Map<String, String> fingerprints = new LinkedHashMap<>();
        for (String name : key) {
            MaskRule rule = masks.get(name);
            fingerprints.put(name, rule == null ? "" : Masks.fingerprint(rule));
        }
        return fingerprints;
    }

    /** Whether a column's values must not be shown. */
    boolean hides(String name) {
        return masks.containsKey(name) || excluded.contains(name);
    }
}
