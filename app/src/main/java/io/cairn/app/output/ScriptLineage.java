package io.cairn.app.output;

import io.cairn.lineage.AmbiguousColumn;
import io.cairn.lineage.ColumnSource;
import io.cairn.lineage.IndirectColumn;
import io.cairn.lineage.LineageBatch;
import io.cairn.lineage.OutputColumn;
import io.cairn.lineage.Role;
import io.cairn.lineage.StatementLineage;
import io.cairn.lineage.Target;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.jr.ob.JSON;

/** The lineage of a script, statement by statement; as JSON, the answer that a batch would give for it. */
public record ScriptLineage(String file, List<StatementLineage> statements) implements Printable {
    @Override
    public void print(Terminal terminal) {
        for (StatementLineage statement : statements) {
            terminal.line("Line " + statement.line() + ": " + Words.of(statement.kind())
                    + statement
                            .reason()
                            .map(reason -> " (" + Words.of(statement.status()) + ": " + reason + ")")
                            .orElse(""));
            AssetPage.printFact(terminal, "  Reads", join(statement.reads().stream()));
            AssetPage.printFact(terminal, "  Writes", join(statement.writes().stream()));
            AssetPage.printFact(terminal, "  Drops", join(statement.dropped().stream()));
            AssetPage.printFact(
                    terminal,
                    "  Renames",
                    join(statement.renames().stream().map(rename -> rename.from() + " to " + rename.to())));
            statement.targets().forEach(target -> print(terminal, target));
            for (AmbiguousColumn column : statement.ambiguousColumns()) {
                AssetPage.printFact(
                        terminal, "  Ambiguous", column.name() + " could be " + join(column.candidates().stream()));
            }
        }
    }

    private static void print(Terminal terminal, Target target) {
        TextTable table = new TextTable();
        for (OutputColumn column : target.columns()) {
            table.add(
                    target.table().map(name -> name + ".").orElse("") + column.name(),
                    column.sources().isEmpty()
                            ? ""
                            : "<- " + join(column.sources().stream().map(ColumnSource::column)),
                    column.sources().isEmpty() ? "" : Words.of(column.role()),
                    column.role() == Role.COPY && !column.sources().isEmpty()
                            ? ""
                            : Words.excerpt(column.expression().asWritten(), 60));
        }
        table.print(terminal, "    ");
        for (IndirectColumn.Use use : IndirectColumn.Use.values()) {
            AssetPage.printFact(
                    terminal,
                    "    " + Words.of(use),
                    join(target.indirect().stream()
                            .filter(column -> column.use() == use)
                            .map(IndirectColumn::column)));
        }
    }

    private static String join(Stream<?> names) {
        return names.map(Object::toString).collect(Collectors.joining(", "));
    }

    @Override
    public Object toJson() {
        StringWriter answer = new StringWriter();
        try {
            LineageBatch.writeAnswer(file, statements, answer);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return JSON.std.mapFrom(answer.toString());
    }
}
