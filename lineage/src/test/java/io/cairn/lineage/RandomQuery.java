package io.cairn.lineage;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes a random query as tokens. Two with the same seed and different prefixes differ only in their inner names. */
final class RandomQuery {
    static final List<String> COLUMNS = List.of("a", "b", "c");

    private static final List<String> EXPRESSIONS = List.of(
            "@ + @",
            "coalesce ( @ , 'x;--' )",
            "CASE WHEN @ > 1 THEN @ ELSE @ END",
            "CAST ( @ AS INT )",
            "( @ )",
            "max ( @ ) OVER ( PARTITION BY @ ORDER BY @ DESC )",
            "md5 ( @ )",
            "( @ BETWEEN 1 AND 2 )");

    private final Random random;
    private final String prefix;
    private int names;

    private RandomQuery(long seed, String prefix) {
        this.random = new Random(seed);
        this.prefix = prefix;
    }

    /** A query with the columns a, b and c, with one space between tokens. */
    static String of(long seed, String aliasPrefix) {
        return new RandomQuery(seed, aliasPrefix).query(3, COLUMNS);
    }

    private String query(int depth, List<String> outputs) {
        if (depth > 0 && random.nextInt(5) == 0) {
            return select(depth - 1, outputs, relation(0)) + " UNION ALL " + select(depth - 1, outputs, relation(0));
        }
        if (depth > 0 && random.nextInt(4) == 0) {
            Relation common = new Relation(name(), List.of(name(), name()));
            return "WITH " + common.sql() + " AS ( " + query(depth - 1, common.columns()) + " ) "
                    + select(depth - 1, outputs, common);
        }
        return select(depth, outputs, relation(depth));
    }

    private String select(int depth, List<String> outputs, Relation first) {
        List<String> visible = new ArrayList<>();
        String from = aliased(first, visible);
        if (random.nextBoolean()) {
            from += " LEFT JOIN " + aliased(relation(depth), visible) + " ON " + pick(visible) + " = " + pick(visible);
        }
        String items = outputs.stream()
                .map(output -> expression(2, visible) + " AS " + output)
                .collect(Collectors.joining(" , "));
        return "SELECT " + items + " FROM " + from
                + (random.nextBoolean() ? " WHERE " + expression(1, visible) + " > 0" : "");
    }

    private Relation relation(int depth) {
        if (depth == 0 || random.nextBoolean()) {
            return new Relation("t" + random.nextInt(4), COLUMNS);
        }
        List<String> columns = List.of(name(), name(), name());
        return new Relation("( " + query(depth - 1, columns) + " )", columns);
    }

    private String aliased(Relation relation, List<String> visible) {
        String alias = name();
        relation.columns().forEach(column -> visible.add(alias + "." + column));
        return relation.sql() + (random.nextBoolean() ? " AS " : " ") + alias;
    }

    private String expression(int depth, List<String> visible) {
        if (depth == 0 || random.nextInt(3) == 0) {
            return pick(visible);
        }
        return Pattern.compile("@").matcher(pick(EXPRESSIONS)).replaceAll(hole -> expression(depth - 1, visible));
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private String name() {
        return prefix + names++;
    }

    private record Relation(String sql, List<String> columns) {}
}
