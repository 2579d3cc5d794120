package io.cairn.ingest;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fills the placeholders of a {@code query:} source, and changes nothing else. */
final class QueryText {
    /** Strings, quoted names, comments and casts are matched so that they are passed over. */
    private static final Pattern TOKEN = Pattern.compile(
            "'[^']*+'|\"[^\"]*+\"|`[^`]*+`|--[^\\n]*+|/\\*.*?\\*/|(?<![\\w$])(\\$\\w*+\\$).*?\\1|::|:interval_(start|end)\\b",
            Pattern.DOTALL);

    private QueryText() {}

    static String bind(String sql, String start, String end) {
        return TOKEN.matcher(sql)
                .replaceAll(token -> Matcher.quoteReplacement(
                        token.group(2) == null ? token.group() : token.group(2).equals("start") ? start : end));
    }
}
