package io.cairn.crawler.history;

import io.cairn.lineage.StatementLineage;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What one connection has named with PREPARE. Such a statement runs at each EXECUTE, and not before. */
final class PreparedStatements {
    private static final int MOST_REMEMBERED = 1_000;
    private static final Pattern PREPARE =
            Pattern.compile("(?is)PREPARE\\s+\"?(\\w+)\"?\\s*(?:\\(.*?\\)\\s*)?\\bAS\\b");
    private static final Pattern EXECUTE = Pattern.compile("(?is)EXECUTE\\s+\"?(\\w+)\"?\\s*(?:\\(|$)");

    private final Map<String, String> byName = new HashMap<>();

    /** What really runs when the connection is sent this statement. */
    List<StatementLineage> runBy(StatementLineage statement, Function<String, List<StatementLineage>> analyze) {
        if (statement.isInRoutine()) {
            return List.of(statement);
        }
        String text = statement.text();
        Matcher prepare = PREPARE.matcher(text);
        if (prepare.lookingAt() && byName.size() < MOST_REMEMBERED) {
            byName.put(nameIn(prepare), text);
            return List.of();
        }
        if (byName.isEmpty()) {
            return List.of(statement);
        }
        Matcher execute = EXECUTE.matcher(text);
        String prepared = execute.lookingAt() ? byName.get(nameIn(execute)) : null;
        return prepared == null ? List.of(statement) : analyze.apply(prepared);
    }

    private static String nameIn(Matcher matcher) {
        return matcher.group(1).toLowerCase(Locale.ROOT);
    }
}
