package io.cairn.lineage.batch;

import io.cairn.lineage.AmbiguousColumn;
import io.cairn.lineage.IndirectColumn;
import io.cairn.lineage.LineageBatch;
import io.cairn.lineage.OutputColumn;
import io.cairn.lineage.StatementLineage;
import io.cairn.lineage.StatementLineage.Status;
import io.cairn.lineage.TableName;
import io.cairn.lineage.Target;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** Writes answers as JSON, one on each line, and counts them. */
final class AnswerWriter {
    private final JsonGenerator json;
    private long answers;
    private long partial;
    private long errors;

    AnswerWriter(JsonGenerator json) {
        this.json = json;
    }

    LineageBatch.Summary summary() {
        return new LineageBatch.Summary(answers, partial, errors);
    }

    /** Without an error of its own, the answer has one if every statement failed. */
    void write(@Nullable String id, boolean idIsText, List<StatementLineage> statements, @Nullable String error) {
        json.writeStartObject();
        json.writeName("id");
        if (id == null || idIsText) {
            json.writeString(id);
        } else {
            json.writeRawValue(id);
        }
        names("reads", tables(statements, StatementLineage::reads));
        names("writes", tables(statements, StatementLineage::writes));
        List<Target> targets = new ArrayList<>();
        statements.forEach(statement -> targets.addAll(statement.targets()));
        array("columns", targets, target -> target.columns().forEach(column -> column(target, column)));
        array("indirect", targets, this::indirect);
        array("ambiguous", statements, statement -> statement.ambiguousColumns().forEach(this::ambiguous));
        status(statements, error);
        json.writeEndObject();
        json.writeRaw('\n');
    }

    private void status(List<StatementLineage> statements, @Nullable String requestError) {
        Set<String> reasons = new LinkedHashSet<>();
        boolean allFailed = !statements.isEmpty();
        for (StatementLineage statement : statements) {
            statement.reason().ifPresent(reasons::add);
            allFailed &= statement.status() == Status.FAILED;
        }
        String error = allFailed ? String.join("; ", reasons) : requestError;
        boolean isPartial = !reasons.isEmpty();
        json.writeBooleanProperty("partial", isPartial);
        if (isPartial) {
            names("reasons", reasons);
        }
        json.writeStringProperty("error", error);
        answers++;
        errors += error == null ? 0 : 1;
        partial += isPartial && error == null ? 1 : 0;
    }

    private void column(Target target, OutputColumn column) {
        json.writeStartObject();
        json.writeStringProperty(
                "to", target.table().map(table -> table + "." + column.name()).orElse(column.name()));
        array(
                "from",
                column.sources(),
                source -> json.writeString(source.column().toString()));
        json.writeStringProperty("role", lowerCase(column.role()));
        json.writeStringProperty("expression", column.expression().asWritten());
        if (!column.ambiguous().isEmpty()) {
            array("ambiguous", column.ambiguous(), this::ambiguous);
        }
        json.writeEndObject();
    }

    private void indirect(Target target) {
        if (target.indirect().isEmpty()) {
            return;
        }
        json.writeStartObject();
        json.writeStringProperty("to", target.table().map(TableName::toString).orElse(null));
        for (IndirectColumn.Use use : IndirectColumn.Use.values()) {
            array(lowerCase(use), target.indirect(), indirect -> {
                if (indirect.use() == use) {
                    json.writeString(indirect.column().toString());
                }
            });
        }
        json.writeEndObject();
    }

    private void ambiguous(AmbiguousColumn column) {
        json.writeStartObject();
        json.writeStringProperty("name", column.name());
        names("candidates", column.candidates());
        json.writeEndObject();
    }

    private static Collection<TableName> tables(
            List<StatementLineage> statements, Function<StatementLineage, List<TableName>> side) {
        if (statements.size() == 1) {
            return side.apply(statements.get(0));
        }
        Set<TableName> tables = new LinkedHashSet<>();
        statements.forEach(statement -> tables.addAll(side.apply(statement)));
        return tables;
    }

    private void names(String key, Collection<?> names) {
        array(key, names, name -> json.writeString(name.toString()));
    }

    private <T> void array(String key, Collection<T> entries, Consumer<T> writer) {
        json.writeArrayPropertyStart(key);
        entries.forEach(writer);
        json.writeEndArray();
    }

    private static String lowerCase(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT);
    }
}
