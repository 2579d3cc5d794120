package io.cairn.lineage;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * One case of a file under {@code cases/}, whose name starts with the dialect.
 *
 * <pre>
 * -- case: what it shows
 * -- defaults: database.schema
 * -- table: name column column
 * SELECT ...
 * --> each line that {@link Rendering} gives
 * </pre>
 *
 * Defaults and tables before the first case hold for the whole file.
 */
record SqlCase(
        String name,
        Dialect dialect,
        Defaults defaults,
        Map<TableName, List<String>> tables,
        String sql,
        List<String> expected) {
    private static final Path FOLDER = Path.of("src/test/resources/cases");

    static List<SqlCase> all() {
        List<SqlCase> cases = new ArrayList<>();
        try (Stream<Path> files = Files.list(FOLDER)) {
            for (Path file : files.sorted().toList()) {
                String fileName = file.getFileName().toString();
                Dialect dialect = Dialect.parse(fileName.split("[-.]", -1)[0]);
                String[] blocks = Files.readString(file).split("(?m)^-- case: ", -1);
                for (int index = 1; index < blocks.length; index++) {
                    String[] nameAndBody = blocks[index].split("\n", 2);
                    cases.add(parse(fileName + ": " + nameAndBody[0], dialect, blocks[0] + nameAndBody[1]));
                }
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return cases;
    }

    private static SqlCase parse(String name, Dialect dialect, String body) {
        Defaults defaults = Defaults.NONE;
        Map<TableName, List<String>> tables = new LinkedHashMap<>();
        StringBuilder sql = new StringBuilder();
        List<String> expected = new ArrayList<>();
        for (String line : body.lines().toList()) {
            List<String> words = List.of(line.split(" ", -1));
            if (line.startsWith("--> ")) {
                expected.add(line.substring(4));
            } else if (line.startsWith("-- defaults: ")) {
                String[] parts = words.get(2).split("\\.", -1);
                defaults = Defaults.of(parts[0], parts[1]);
            } else if (line.startsWith("-- table: ")) {
                tables.put(TableName.of(words.get(2).split("\\.", -1)), words.subList(3, words.size()));
            } else {
                sql.append(line).append('\n');
            }
        }
        return new SqlCase(name, dialect, defaults, tables, sql.toString(), expected);
    }

    List<StatementLineage> analyze(SqlAnalyzer analyzer, String text) {
        return analyzer.openSession(dialect, defaults, SchemaProvider.of(tables))
                .analyze(text);
    }

    @Override
    public String toString() {
        return name;
    }
}
