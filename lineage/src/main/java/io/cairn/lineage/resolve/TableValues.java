package io.cairn.lineage.resolve;

import io.cairn.lineage.resolve.Binder.Aliases;
import io.cairn.lineage.resolve.Slot.Field;
import io.cairn.lineage.resolve.Slot.Wildcard;
import io.cairn.lineage.text.Words;
import io.cairn.lineage.tree.Effect;
import io.cairn.lineage.tree.Expression;
import io.cairn.lineage.tree.FromItem;
import io.cairn.lineage.tree.SelectItem;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives a table function its columns. */
final class TableValues {
    /** These yield one value for each row, which takes the name of the alias. */
    private static final Set<String> SINGLE_VALUED = Words.of("""
            unnest generate_series generate_subscripts regexp_split_to_table regexp_matches string_to_table
            json_object_keys jsonb_object_keys jsonb_path_query""");

    private static final Set<String> GENERATORS = Words.of("""
            explode explode_outer posexplode posexplode_outer inline inline_outer stack json_tuple unnest""");

    private final Evaluator evaluator;

    TableValues(Resolver resolver, Scope scope) {
        this.evaluator = new Evaluator(resolver, scope, Aliases.LAST);
    }

    /** Whether a call in a select list yields columns whose names the SQL does not show. */
    static boolean yieldsColumns(Expression.Operation call) {
        return GENERATORS.contains(call.name());
    }

    Source source(FromItem.TableFunction function, @Nullable String alias, List<String> names) {
        Lineage value = transformed(function.arguments());
        String functionName = function.arguments() instanceof Expression.Operation call ? call.name() : null;
        List<Slot> slots = new ArrayList<>();
        for (SelectItem column : function.columns()) {
            boolean same = column.expression().equals(function.arguments());
            slots.add(new Field(column.aliases().get(0), same ? value : transformed(column.expression())));
        }
        if (slots.isEmpty() && alias != null && SINGLE_VALUED.contains(functionName)) {
            slots.add(new Field(alias, value));
        }
        int valueCount = function.numbered() ? Math.max(Math.max(1, slots.size()), names.size() - 1) : names.size();
        for (int index = 0; index < Math.min(names.size(), valueCount); index++) {
            if (index < slots.size()) {
                slots.set(index, new Field(names.get(index), slots.get(index).lineage()));
            } else {
                slots.add(new Field(names.get(index), value));
            }
        }
        boolean unknown = function.open() && slots.isEmpty();
        if (unknown) {
            slots.add(Wildcard.of(value));
        }
        if (function.numbered()) {
            slots.add(new Field(names.size() > valueCount ? names.get(valueCount) : "ordinality", Lineage.NONE));
        }
        Relation relation =
                new Relation(slots, Set.of(), function.open() && !unknown && names.isEmpty() ? value : null);
        String name = alias != null ? alias : functionName;
        return new Source(name == null ? List.of() : List.of(name), alias != null, relation, null, value);
    }

    private Lineage transformed(Expression expression) {
        return evaluator.value(new Expression.Operation(Effect.TRANSFORM, List.of(expression)), null);
    }
}
