package io.cairn.connectors.iceberg;

import io.cairn.connectors.jdbc.DriverMessages;
import io.cairn.connectors.load.PartitionRule;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.util.List;
import java.util.Locale;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.UpdatePartitionSpec;
import org.apache.iceberg.exceptions.ValidationException;
import org.apache.iceberg.expressions.Expressions;

/** Turns {@code partition_by} into Iceberg's partition specs. */
final class PartitionRules {
    private PartitionRules() {}

    static PartitionSpec spec(Schema schema, List<PartitionRule> rules) {
        PartitionSpec.Builder spec = PartitionSpec.builderFor(schema);
        for (PartitionRule rule : rules) {
            String name = fieldName(schema, rule);
            try {
                switch (rule.transform()) {
                    case IDENTITY -> spec.identity(rule.column(), name);
                    case YEAR -> spec.year(rule.column(), name);
                    case MONTH -> spec.month(rule.column(), name);
                    case DAY -> spec.day(rule.column(), name);
                    case HOUR -> spec.hour(rule.column(), name);
                    case BUCKET -> spec.bucket(rule.column(), rule.bucketCount(), name);
                }
                spec.build();
            } catch (IllegalArgumentException | ValidationException e) {
                throw new CairnException(
                        ErrorCode.INVALID_ARGUMENT,
                        "partition_by cannot take the " + transformName(rule) + " of '" + rule.column() + "': "
                                + DriverMessages.firstLine(e) + ". Choose another rule, or set type_hints.");
            }
        }
        return spec.build();
    }

    /** Only an identity may have its column's name. */
    private static String fieldName(Schema schema, PartitionRule rule) {
        boolean allowed = rule.transform() == PartitionRule.Transform.IDENTITY
                && rule.name().equals(rule.column());
        return allowed || schema.findField(rule.name()) == null ? rule.name() : rule.name() + "_" + transformName(rule);
    }

    private static String transformName(PartitionRule rule) {
        return rule.transform().name().toLowerCase(Locale.ROOT);
    }

    /** Files that are already there keep their partitioning. With no rules, the table keeps its own. */
    static void evolve(Transaction transaction, List<PartitionRule> rules) {
        Schema schema = transaction.table().schema();
        List<PartitionField> present = transaction.table().spec().fields().stream()
                .filter(field -> !field.transform().isVoid())
                .toList();
        List<PartitionField> wanted =
                rules.isEmpty() ? present : spec(schema, rules).fields();
        List<PartitionField> removed = without(present, wanted);
        List<PartitionField> added = without(wanted, present);
        if (!removed.isEmpty() || !added.isEmpty()) {
            UpdatePartitionSpec update = transaction.updateSpec();
            removed.forEach(field -> update.removeField(field.name()));
            added.forEach(field -> update.addField(
                    field.name(), Expressions.transform(schema.findColumnName(field.sourceId()), field.transform())));
            update.commit();
        }
    }

    private static List<PartitionField> without(List<PartitionField> fields, List<PartitionField> others) {
        return fields.stream()
                .filter(field -> others.stream()
                        .noneMatch(other -> other.sourceId() == field.sourceId()
                                && other.transform()
                                        .toString()
                                        .equals(field.transform().toString())))
                .toList();
    }
}
