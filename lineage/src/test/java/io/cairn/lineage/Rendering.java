package io.cairn.lineage;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * Lineage as short lines in lower case. A source is a copy unless it is marked {@code f(...)} for a transform or
 * {@code agg(...)} for an aggregate. A {@code #} before the mark says that the content does not pass.
 */
final class Rendering {
    private Rendering() {}

    static List<String> of(List<StatementLineage> statements) {
        List<String> lines = new ArrayList<>();
        for (StatementLineage statement : statements) {
            lines.add(headline(statement));
            for (Target target : statement.targets()) {
                String prefix = statement.targets().size() > 1
                        ? target.table().map(table -> table + ".").orElse("")
                        : "";
                target.columns().forEach(column -> lines.add("  " + prefix + column(column)));
                for (IndirectColumn.Use use : IndirectColumn.Use.values()) {
                    List<ColumnName> columns = target.indirect().stream()
                            .filter(indirect -> indirect.use() == use)
                            .map(IndirectColumn::column)
                            .toList();
                    if (!columns.isEmpty()) {
                        lines.add("  " + prefix + "[" + use + "] " + sorted(columns));
                    }
                }
            }
        }
        return lines.stream().map(line -> line.toLowerCase(Locale.ROOT)).toList();
    }

    private static String headline(StatementLineage statement) {
        return statement.kind()
                + (statement.isTemporary() ? " temporary" : "")
                + (statement.replacesTarget() ? " replacing" : "")
                + (statement.isInRoutine() ? " in routine" : "")
                + listed(" writes ", statement.writes())
                + listed(" reads ", statement.reads())
                + listed(" drops ", statement.dropped())
                + listed(
                        " ",
                        statement.renames().stream()
                                .map(rename -> rename.from() + " to " + rename.to())
                                .toList())
                + statement
                        .reason()
                        .map(reason -> " " + statement.status() + ": " + reason)
                        .orElse("");
    }

    private static String column(OutputColumn column) {
        List<String> origins = new ArrayList<>();
        column.sources().forEach(source -> origins.add(source(source)));
        column.ambiguous().forEach(name -> origins.add("one of (" + sorted(name.candidates()) + ")"));
        return column.name() + listed(" < ", origins);
    }

    private static String source(ColumnSource source) {
        String masked = source.carriesContent() ? "" : "#";
        return switch (source.role()) {
            case COPY -> source.column().toString();
            case TRANSFORM -> masked + "f(" + source.column() + ")";
            case AGGREGATE -> masked + "agg(" + source.column() + ")";
        };
    }

    private static String listed(String label, List<?> entries) {
        return entries.isEmpty() ? "" : label + sorted(entries);
    }

    private static String sorted(List<?> entries) {
        return entries.stream()
                .map(entry -> entry.toString().toLowerCase(Locale.ROOT))
                .sorted()
                .collect(Collectors.joining(", "));
    }
}
