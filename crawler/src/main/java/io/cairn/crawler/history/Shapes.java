package io.cairn.crawler.history;

import io.cairn.catalog.store.Fingerprint;
import io.cairn.lineage.StatementLineage;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Names the shape of a statement so that a log and the source's totals agree on it. Totals replace more than the
 * lineage engine's fingerprint does: signs, TRUE, FALSE and NULL.
 */
public final class Shapes {
    private static final Pattern VALUE = Pattern.compile("(?:- ?)?(?:\\?|\\$\\d+)|\\b(?:true|false|null)\\b");
    private static final Pattern VALUES = Pattern.compile("\\?(?:,\\?)++");
    private static final int MOST_REMEMBERED = 100_000;

    private final Map<String, String> byFingerprint = new HashMap<>();

    String of(StatementLineage statement) {
        if (byFingerprint.size() > MOST_REMEMBERED) {
            byFingerprint.clear();
        }
        return byFingerprint.computeIfAbsent(statement.fingerprint(), unused -> of(statement.scrubbedText()));
    }

    /** 32 hexadecimal digits. */
    public static String of(String scrubbedText) {
        String text = VALUE.matcher(scrubbedText.toLowerCase(Locale.ROOT))
                .replaceAll("?")
                .replace(" ", "");
        return new Fingerprint().add(VALUES.matcher(text).replaceAll("?")).toString();
    }
}
