package io.cairn.app.output;

import io.cairn.catalog.model.Asset;
import io.cairn.catalog.model.Container;
import io.cairn.catalog.model.Dataset;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Numbers and identifiers as people read them. */
final class Words {
    private Words() {}

    static String number(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    static String count(long number, String noun) {
        return number(number) + " " + noun + (number == 1 ? "" : "s");
    }

    /** {@code MATERIALIZED_VIEW} becomes {@code materialized view}. */
    static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    /** {@code viewsUnderstood} becomes {@code 2 views understood}, or {@code 1 view understood}. */
    static String namedCount(long number, String name) {
        String words = name.replaceAll("(?=\\p{Upper})", " ").toLowerCase(Locale.ROOT);
        return number(number) + " "
                + (number == 1 ? words.replaceFirst("ies\\b", "ys").replaceFirst("s\\b", "") : words);
    }

    static String kindOf(Asset asset) {
        if (asset instanceof Dataset dataset) {
            return of(dataset.kind());
        }
        return asset instanceof Container container ? of(container.kind()) : "column";
    }

    static String bytes(long bytes) {
        List<String> units = List.of("bytes", "kB", "MB", "GB", "TB", "PB");
        int unit = bytes < 1000 ? 0 : Math.min(units.size() - 1, (int) Math.log10((double) bytes) / 3);
        return String.format(
                Locale.ROOT, unit == 0 ? "%.0f %s" : "%.1f %s", bytes / Math.pow(1000, unit), units.get(unit));
    }

    /** On one line, and cut at a length. */
    static String excerpt(@Nullable String text, int length) {
        String line = text == null ? "" : Terminal.oneLine(text);
        return line.codePointCount(0, line.length()) <= length
                ? line
                : line.substring(0, line.offsetByCodePoints(0, length - 3)) + "...";
    }
}
