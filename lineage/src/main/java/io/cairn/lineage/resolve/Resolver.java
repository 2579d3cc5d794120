package io.cairn.lineage.resolve;

import io.cairn.core.NameCase;
import io.cairn.lineage.Dialect;
import io.cairn.lineage.IndirectColumn;
import io.cairn.lineage.Rename;
import io.cairn.lineage.StatementKind;
import io.cairn.lineage.TableName;
import io.cairn.lineage.TableSchema;
import io.cairn.lineage.resolve.Slot.Field;
import io.cairn.lineage.resolve.Slot.Wildcard;
import io.cairn.lineage.text.Feature;
import io.cairn.lineage.tree.Action;
import io.cairn.lineage.tree.FromItem;
import io.cairn.lineage.tree.Query;
import io.cairn.lineage.tree.SqlStatement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Resolves one statement. */
public final class Resolver {
    final Findings findings;
    private final Dialect dialect;
    private final Set<String> variables;
    private final Map<TableSchema, Relation> relations = new HashMap<>();
    private Relation insertedRows = Relation.EMPTY;

    private Resolver(Dialect dialect, Set<String> variables, Function<Lookup, KnownTable> tables) {
        this.dialect = dialect;
        this.variables = variables;
        this.findings = new Findings(tables);
    }

    /**
     * Finds a statement's lineage.
     *
     * @param variables names, in upper case, that are not columns unless a table is known to have them
     * @throws Unreadable if the statement expands beyond all measure
     */
    public static Resolution resolve(
            SqlStatement statement, Dialect dialect, Set<String> variables, Function<Lookup, KnownTable> tables) {
        return new Resolver(dialect, variables, tables).run(statement);
    }

    private Resolution run(SqlStatement statement) {
        Action action = statement.action();
        if (action instanceof Action.Drop drop) {
            drop.tables().forEach(table -> findings.dropped.add(defined(table).name()));
        } else if (action instanceof Action.Alter alter) {
            findings.altered = defined(alter.table()).name();
        } else if (action instanceof Action.Move move) {
            move.renames()
                    .forEach(rename -> findings.renames.add(rename(rename, statement.kind() == StatementKind.SWAP)));
        }
        Relation rows = query(statement.query(), new Scope(null));
        return findings.finish(statement.kind() == StatementKind.QUERY ? rows : null);
    }

    private KnownTable defined(TableName table) {
        return findings.lookUp(table, Lookup.Purpose.DEFINE);
    }

    private Rename rename(Rename written, boolean swaps) {
        KnownTable from = defined(written.from());
        if (swaps) {
            return new Rename(from.name(), defined(written.to()).name());
        }
        TableName to = written.to();
        if (to.parts().size() == 1 && has(Feature.RENAME_KEEPS_SCHEMA)) {
            List<String> parts = new ArrayList<>(from.name().parts());
            parts.set(parts.size() - 1, to.simpleName());
            to = new TableName(parts);
        }
        Lookup.Purpose purpose = from.temporary() ? Lookup.Purpose.CREATE_TEMPORARY : Lookup.Purpose.CREATE;
        return new Rename(from.name(), findings.lookUp(to, purpose).name());
    }

    Relation query(Query query, Scope scope) {
        findings.spend(10);
        if (query instanceof Query.Select select) {
            return new SelectResolver(this, scope).resolve(select);
        } else if (query instanceof Query.SetOperation operation) {
            return combine(query(operation.first(), scope), operation.rest(), scope);
        } else if (query instanceof Query.With with) {
            return new CommonTableResolver(this, scope).resolve(with);
        } else if (query instanceof Query.Write write) {
            Relation written = new WriteResolver(this, write).resolve(scope);
            insertedRows = written;
            query(write.onConflict(), scope);
            return written.with(List.of());
        } else if (query instanceof Query.Structure structure) {
            return withoutSources(query(structure.query(), scope));
        } else if (query instanceof Query.Opaque opaque) {
            opaque.tables().forEach(table -> new JoinResolver(this, scope).source(new FromItem.Table(table, false)));
            return Relation.UNKNOWN;
        }
        return sequence((Query.Sequence) query, scope);
    }

    /** What a change returns is shaped by the change's own conditions. */
    private Relation sequence(Query.Sequence sequence, Scope scope) {
        Relation last = Relation.EMPTY;
        Set<IndirectColumn> indirect = new LinkedHashSet<>();
        for (Query step : sequence.steps()) {
            last = query(step, scope);
            indirect.addAll(last.indirect());
        }
        return new Relation(last.slots(), indirect, last.lastResort());
    }

    Relation combine(Relation first, List<Query.Branch> rest, Scope scope) {
        Combiner combiner = new Combiner(first);
        rest.forEach(branch -> combiner.add(query(branch.query(), scope), branch));
        return combiner.result();
    }

    private static Relation withoutSources(Relation relation) {
        List<Slot> slots = new ArrayList<>(relation.slots());
        slots.replaceAll(slot ->
                slot instanceof Field field ? new Field(field.name(), Lineage.NONE) : Wildcard.of(Lineage.NONE));
        return Relation.EMPTY.with(slots);
    }

    Relation relationOf(KnownTable table) {
        // Each reference gets a relation of its own, since scopes tell sources apart by it.
        Relation shared = relations.computeIfAbsent(table.schema(), Relation::of);
        return shared.with(shared.slots());
    }

    Relation insertedRows() {
        return insertedRows;
    }

    boolean has(Feature feature) {
        return feature.in(dialect);
    }

    boolean isVariable(String name) {
        return !variables.isEmpty() && variables.contains(NameCase.UPPER.fold(name, false));
    }

    /** Equal for two names that the dialect takes for the same. */
    String key(String name) {
        return dialect.nameCase().key(name);
    }
}
