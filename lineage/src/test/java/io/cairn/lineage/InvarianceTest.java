package io.cairn.lineage;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.regex.Pattern;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class InvarianceTest {
    private static final SqlAnalyzer ANALYZER = SqlAnalyzer.withCacheSize(0);
    private static final List<SqlCase> CASES = SqlCase.all();
    private static final List<String> GAPS =
            List.of(" ", "\t", "\n\n\n", "\r\n", " /* FROM x; 'y */ ", " -- ) select \"\n");
    private static final SchemaProvider SOME_TABLES =
            SchemaProvider.of(Map.of(TableName.of("t0"), RandomQuery.COLUMNS, TableName.of("t1"), RandomQuery.COLUMNS));

    @Property(tries = 200, seed = "1")
    void layoutAndCommentsChangeNothing(@ForAll long seed, @ForAll Dialect dialect) {
        String sql = RandomQuery.of(seed, "x");
        Random random = new Random(seed);
        StatementLineage plain = analyze(sql, dialect);
        StatementLineage spread = analyze(
                Pattern.compile(" ").matcher(sql).replaceAll(gap -> GAPS.get(random.nextInt(GAPS.size()))), dialect);

        assertThat(Rendering.of(List.of(spread))).isEqualTo(Rendering.of(List.of(plain)));
        assertThat(spread.fingerprint()).isEqualTo(plain.fingerprint());
        assertThat(spread.scrubbedText()).isEqualTo(plain.scrubbedText());
    }

    @Property(tries = 200, seed = "2")
    void aliasNamesChangeNothing(@ForAll long seed, @ForAll Dialect dialect) {
        assertThat(rendered(RandomQuery.of(seed, "Other_"), dialect))
                .isEqualTo(rendered(RandomQuery.of(seed, "x"), dialect));
    }

    @Property(tries = 200, seed = "3")
    void wrappingInASubqueryOrCteChangesNothing(@ForAll long seed, @ForAll Dialect dialect) {
        String sql = RandomQuery.of(seed, "x");

        assertThat(rendered(sql, dialect))
                .isEqualTo(rendered("SELECT * FROM (" + sql + ") w", dialect))
                .isEqualTo(rendered("WITH w AS (" + sql + ") SELECT a, w.b, c FROM w", dialect));
    }

    @Property(tries = 3000, seed = "4")
    void damagedSqlIsAnsweredWithoutAnInternalError(@ForAll long seed) {
        Random random = new Random(seed);
        SqlCase original = CASES.get(random.nextInt(CASES.size()));
        List<String> words = new ArrayList<>(List.of(original.sql().split("\\b", -1)));
        for (int damage = random.nextInt(4); damage >= 0; damage--) {
            String other = random.nextBoolean() ? "" : words.get(random.nextInt(words.size()));
            words.set(random.nextInt(words.size()), other);
        }

        for (StatementLineage statement : original.analyze(ANALYZER, String.join("", words))) {
            assertThat(statement.reason()).as(statement.text()).isNotEqualTo(Optional.of("internal error"));
            statement
                    .targets()
                    .forEach(target -> assertThat(target.columns())
                            .allMatch(column -> statement.scrubbedText().length()
                                            + column.expression().asWritten().length()
                                    > 0));
        }
    }

    private static List<String> rendered(String sql, Dialect dialect) {
        return Rendering.of(List.of(analyze(sql, dialect)));
    }

    private static StatementLineage analyze(String sql, Dialect dialect) {
        List<StatementLineage> statements =
                ANALYZER.openSession(dialect, Defaults.NONE, SOME_TABLES).analyze(sql);
        assertThat(statements)
                .singleElement()
                .satisfies(statement -> assertThat(statement.reason()).isEmpty());
        return statements.get(0);
    }
}
