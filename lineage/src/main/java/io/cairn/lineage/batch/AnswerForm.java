package io.cairn.lineage.batch;

import io.cairn.lineage.AmbiguousColumn;
import io.cairn.lineage.ColumnSource;
import io.cairn.lineage.ExpressionText;
import io.cairn.lineage.IndirectColumn;
import io.cairn.lineage.OutputColumn;
import io.cairn.lineage.StatementLineage;
import io.cairn.lineage.StatementLineage.Status;
import io.cairn.lineage.TableName;
import io.cairn.lineage.Target;
import io.cairn.lineage.session.Excerpt;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/**
 * An answer's JSON, with gaps for the id and for each column's expression. It serves every request whose statements
 * have the same lineage.
 *
 * @param pieces the text after each gap, the first of which is the id's
 */
record AnswerForm(List<String> pieces, boolean partial, boolean failed) {
    /** Without an error of its own, the answer has one if every statement failed. */
    static AnswerForm of(List<StatementLineage> statements, @Nullable String requestError, JsonFactory factory) {
        Set<String> reasons = new LinkedHashSet<>();
        boolean allFailed = !statements.isEmpty();
        for (StatementLineage statement : statements) {
            statement.reason().ifPresent(reasons::add);
            allFailed &= statement.status() == Status.FAILED;
        }
        String error = allFailed ? String.join("; ", reasons) : requestError;
        StringWriter text = new StringWriter();
        try (JsonGenerator json = factory.createGenerator(ObjectWriteContext.empty(), text)) {
            new Writing(json).answer(statements, reasons, error);
        }
        String[] pieces = (text + "\n").split(Writing.GAP, -1);
        return new AnswerForm(List.of(Arrays.copyOfRange(pieces, 1, pieces.length)), !reasons.isEmpty(), error != null);
    }

    /** The expressions that belong in the gaps, in order. */
    static List<Excerpt> gaps(List<StatementLineage> statements) {
        List<Excerpt> gaps = new ArrayList<>();
        for (StatementLineage statement : statements) {
            for (Target target : statement.targets()) {
                for (OutputColumn column : target.columns()) {
                    if (isGap(column.expression())) {
                        gaps.add((Excerpt) column.expression());
                    }
                }
            }
        }
        return gaps;
    }

    private static boolean isGap(ExpressionText expression) {
        return expression instanceof Excerpt excerpt && excerpt.span() != null;
    }

    long length() {
        return pieces.stream().mapToLong(String::length).sum();
    }

    private record Writing(JsonGenerator json) {
        /** JSON escapes this character wherever else it occurs. */
        static final String GAP = "\0";

        void answer(List<StatementLineage> statements, Set<String> reasons, @Nullable String error) {
            List<Target> targets = statements.stream()
                    .flatMap(statement -> statement.targets().stream())
                    .toList();
            json.writeStartObject();
            gap("id");
            names("reads", distinct(statements, StatementLineage::reads));
            names("writes", distinct(statements, StatementLineage::writes));
            array("columns", targets, target -> target.columns().forEach(column -> column(target, column)));
            array("indirect", targets, this::indirect);
            array("ambiguous", distinct(statements, StatementLineage::ambiguousColumns), this::ambiguous);
            json.writeBooleanProperty("partial", !reasons.isEmpty());
            if (!reasons.isEmpty()) {
                names("reasons", reasons);
            }
            json.writeStringProperty("error", error);
            json.writeEndObject();
        }

        private void column(Target target, OutputColumn column) {
            json.writeStartObject();
            json.writeStringProperty(
                    "to",
                    target.table().map(table -> table + "." + column.name()).orElse(column.name()));
            names("from", column.sources().stream().map(ColumnSource::column).toList());
            json.writeStringProperty("role", lowerCase(column.role()));
            if (isGap(column.expression())) {
                gap("expression");
            } else {
                json.writeStringProperty("expression", column.expression().asWritten());
            }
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
            json.writeStringProperty(
                    "to", target.table().map(TableName::toString).orElse(null));
            for (IndirectColumn.Use use : IndirectColumn.Use.values()) {
                names(
                        lowerCase(use),
                        target.indirect().stream()
                                .filter(indirect -> indirect.use() == use)
                                .map(IndirectColumn::column)
                                .toList());
            }
            json.writeEndObject();
        }

        private void ambiguous(AmbiguousColumn column) {
            json.writeStartObject();
            json.writeStringProperty("name", column.name());
            names("candidates", column.candidates());
            json.writeEndObject();
        }

        private void gap(String key) {
            json.writeName(key);
            json.writeRawValue(GAP);
        }

        private void names(String key, Collection<?> names) {
            array(key, names, name -> json.writeString(name.toString()));
        }

        private <T> void array(String key, Collection<T> entries, Consumer<T> writer) {
            json.writeArrayPropertyStart(key);
            entries.forEach(writer);
            json.writeEndArray();
        }

        private static <T> List<T> distinct(
                List<StatementLineage> statements, Function<StatementLineage, List<T>> part) {
            return statements.stream()
                    .map(part)
                    .flatMap(List::stream)
                    .distinct()
                    .toList();
        }

        private static String lowerCase(Enum<?> value) {
            return value.name().toLowerCase(Locale.ROOT);
        }
    }
}
