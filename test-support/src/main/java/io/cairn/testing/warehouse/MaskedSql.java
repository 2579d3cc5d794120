package io.cairn.testing.warehouse;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A statement with its strings and quoted names set aside and its comments gone, so that patterns can rewrite it. */
final class MaskedSql {
    static final String STRING = "‹\\d+›";
    static final String PART = "(?:«\\d+»|[A-Za-z_][\\w$]*)";
    static final String NAME = PART + "(?:\\." + PART + "){0,3}";

    private static final Pattern MASK = Pattern.compile("‹(\\d+)›|«(\\d+)»");

    private final List<String> hidden = new ArrayList<>();
    private final List<Integer> semicolons = new ArrayList<>();
    private String text;

    MaskedSql(String sql, Vendor vendor) {
        StringBuilder masked = new StringBuilder();
        int index = 0;
        while (index < sql.length()) {
            char character = sql.charAt(index);
            if (character == '\'' || character == vendor.quote || character == '"') {
                index = mask(sql, index, character == vendor.quote, vendor, masked);
            } else if (sql.startsWith("/*", index) || sql.startsWith("--", index)) {
                String end = character == '/' ? "*/" : "\n";
                index = sql.indexOf(end, index) < 0 ? sql.length() : sql.indexOf(end, index) + end.length();
                masked.append(' ');
            } else {
                if (character == ';') {
                    semicolons.add(index);
                }
                masked.append(vendor == Vendor.SNOWFLAKE ? Character.toUpperCase(character) : character);
                index++;
            }
        }
        this.text = masked.toString().strip().replaceAll("\\s+", " ");
    }

    /** Snowflake takes a doubled quote in a string for one quote; Databricks for the end of one string and the start of the next. */
    private int mask(String sql, int start, boolean isName, Vendor vendor, StringBuilder masked) {
        char quote = sql.charAt(start);
        StringBuilder content = new StringBuilder();
        for (int index = start + 1; index < sql.length(); index++) {
            char character = sql.charAt(index);
            if (character == '\\' && !isName) {
                char escaped = sql.charAt(++index);
                content.append(escaped == 'n' ? '\n' : escaped == 't' ? '\t' : escaped == '0' ? '\0' : escaped);
            } else if (character != quote) {
                content.append(character);
            } else if (index + 1 < sql.length() && sql.charAt(index + 1) == quote) {
                content.append(isName || vendor == Vendor.SNOWFLAKE ? String.valueOf(quote) : "");
                index++;
            } else {
                masked.append(isName ? name(content.toString()) : string(content.toString()));
                return index + 1;
            }
        }
        throw new Refusal(Refusal.Kind.OTHER, "A quote is never closed");
    }

    static List<String> split(String script, Vendor vendor) {
        List<Integer> ends = new ArrayList<>(new MaskedSql(script, vendor).semicolons);
        ends.add(script.length());
        return IntStream.range(0, ends.size())
                .mapToObj(index -> script.substring(index == 0 ? 0 : ends.get(index - 1) + 1, ends.get(index))
                        .strip())
                .filter(statement -> !statement.isEmpty())
                .toList();
    }

    /** The mask for a new string. */
    String string(String content) {
        hidden.add(content);
        return "‹" + (hidden.size() - 1) + "›";
    }

    /** The mask for a new quoted name. */
    String name(String content) {
        hidden.add(content);
        return "«" + (hidden.size() - 1) + "»";
    }

    /** What a mask stands for; a bare word stands for itself. */
    String content(String mask) {
        return MASK.matcher(mask).matches() ? hidden.get(Integer.parseInt(mask.substring(1, mask.length() - 1))) : mask;
    }

    List<String> parts(String name) {
        return Arrays.stream(name.split("\\.", -1)).map(this::content).toList();
    }

    /** The match, if the whole statement fits the pattern in any case. */
    Optional<MatchResult> matching(String pattern) {
        Matcher matcher = Pattern.compile(pattern, Pattern.CASE_INSENSITIVE).matcher(text);
        return matcher.matches() ? Optional.of(matcher.toMatchResult()) : Optional.empty();
    }

    /** Returns whether anything changed. */
    boolean replace(String pattern, Function<MatchResult, String> replacement) {
        String before = text;
        text = Pattern.compile(pattern, Pattern.CASE_INSENSITIVE)
                .matcher(text)
                .replaceAll(match -> Matcher.quoteReplacement(replacement.apply(match)));
        return !text.equals(before);
    }

    void replace(String pattern, String replacement) {
        text = Pattern.compile(pattern, Pattern.CASE_INSENSITIVE).matcher(text).replaceAll(replacement);
    }

    void set(String masked) {
        text = masked;
    }

    String inDuckDb() {
        return inDuckDb(text);
    }

    String inDuckDb(String masked) {
        return MASK.matcher(masked).replaceAll(mask -> {
            String quote = mask.group(1) != null ? "'" : "\"";
            return Matcher.quoteReplacement(quote + content(mask.group()).replace(quote, quote + quote) + quote);
        });
    }
}
