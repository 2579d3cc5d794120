package io.cairn.lineage.resolve;

import io.cairn.core.NameCase;
import io.cairn.lineage.ColumnName;
import io.cairn.lineage.TableName;
import io.cairn.lineage.resolve.Slot.Wildcard;
import io.cairn.lineage.text.Feature;
import io.cairn.lineage.text.Problem;
import io.cairn.lineage.text.Words;
import io.cairn.lineage.tree.Effect;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds what a column reference means. A name that could be any of several columns is ambiguous, never guessed. */
final class Binder {
    private static final Set<String> PSEUDO_COLUMNS = Words.of("""
            ROWID _ROWID_ ROWNUM LEVEL OID CTID XMIN XMAX CMIN CMAX TABLEOID USER _METADATA _PARTITIONTIME
            _PARTITIONDATE _TABLE_SUFFIX _FILE_NAME""");

    /** Whether a bare name may be an alias from the same select list. */
    enum Aliases {
        /** Only if no table could have the column. */
        LAST,
        /** Unless a table is known to have the column. */
        AFTER_KNOWN_COLUMNS,
        FIRST
    }

    private final Resolver resolver;
    private final Scope scope;
    private final Aliases aliases;

    Binder(Resolver resolver, Scope scope, Aliases aliases) {
        this.resolver = resolver;
        this.scope = scope;
        this.aliases = aliases;
    }

    Lineage bind(List<String> path) {
        for (int length = Math.min(path.size() - 1, 3); length > 0; length--) {
            Source source = scope.source(path.subList(0, length));
            Lineage column = source == null ? null : columnOf(source, path.get(length));
            if (column != null) {
                return path.size() > length + 1 ? column.through(Effect.TRANSFORM) : column;
            }
        }
        String name = path.get(0);
        boolean hasFields = path.size() > 1;
        if (hasFields && resolver.isVariable(name)) {
            return Lineage.NONE;
        }
        Lineage column = hasFields && !resolver.has(Feature.STRUCTS) ? Scope.known(scope.visible, name) : bare(name);
        if (column == null) {
            return unexplained(path);
        }
        return hasFields ? column.through(Effect.TRANSFORM) : column;
    }

    /** Whether a dotted name is sure to be a column. */
    boolean isKnown(List<String> path) {
        return (path.size() > 1 && scope.source(path.subList(0, 1)) != null)
                || certain(scope, path.get(0)) != null
                || scope.aliases.containsKey(Relation.key(path.get(0)));
    }

    private @Nullable Lineage columnOf(Source source, String name) {
        List<Relation> relation = List.of(source.relation());
        Lineage known = Scope.known(relation, name);
        if (known == null) {
            known = byPosition(source.relation(), name);
        }
        if (known != null) {
            return known;
        }
        Lineage supposed = Scope.supposed(relation, name);
        if (supposed != null) {
            if (scope.visible.contains(source.relation())) {
                scope.prove(name, supposed);
            }
            return supposed;
        }
        if (source.table() != null) {
            return missingFromSchema(source.table(), name);
        }
        return source.value() != null ? source.value() : source.relation().lastResort();
    }

    private @Nullable Lineage bare(String name) {
        Lineage alias = scope.aliases.isEmpty() ? null : scope.aliases.get(Relation.key(name));
        if (alias != null && aliases == Aliases.FIRST) {
            return alias;
        }
        Lineage supposed = null;
        for (Scope level = scope; level != null; level = level.outer) {
            Lineage certain = certain(level, name);
            if (certain != null) {
                return certain;
            }
            if (alias != null && aliases == Aliases.AFTER_KNOWN_COLUMNS) {
                return alias;
            }
            List<Wildcard> wildcards = Scope.wildcards(level.visible, name);
            if (supposed != null || wildcards.isEmpty()) {
                continue;
            }
            if (resolver.isVariable(name)) {
                return Lineage.NONE;
            }
            supposed = Scope.supposed(level.visible, name);
            // The fields of a value give way to a column that an outer query is known to have. A table's do not.
            if (supposed != null && wildcards.stream().anyMatch(Wildcard::coversTable)) {
                level.prove(name, supposed);
                return supposed;
            }
        }
        return supposed != null ? supposed : alias != null ? alias : lastResort(name);
    }

    private @Nullable Lineage certain(Scope level, String name) {
        Lineage known = Scope.known(level.visible, name);
        if (known == null) {
            known = level.proven(name);
        }
        if (known == null && level.visible.size() == 1) {
            known = byPosition(level.visible.get(0), name);
        }
        return known != null ? known : wholeRow(level, name);
    }

    private @Nullable Lineage wholeRow(Scope level, String name) {
        for (Source source : level.sources) {
            if (!source.answersTo(List.of(name), false)) {
                continue;
            }
            boolean isRow = resolver.has(Feature.ROW_VALUES)
                    && (source.aliased() || !source.relation().isOpen());
            if (source.value() != null) {
                return source.value();
            } else if (isRow) {
                List<Lineage> columns =
                        source.relation().slots().stream().map(Slot::lineage).toList();
                return Lineage.union(columns).through(Effect.TRANSFORM);
            }
        }
        return null;
    }

    /** Snowflake's {@code $2}. */
    private static @Nullable Lineage byPosition(Relation relation, String name) {
        if (!name.startsWith("$") || !name.matches("\\$[1-9]\\d{0,3}")) {
            return null;
        }
        int place = Integer.parseInt(name.substring(1));
        List<Lineage> values = relation.spread(place + relation.slots().size());
        return place <= values.size() ? values.get(place - 1) : null;
    }

    private @Nullable Lineage lastResort(String name) {
        for (Scope level = scope; level != null; level = level.outer) {
            Lineage outerAlias = level.aliases.get(Relation.key(name));
            List<Lineage> candidates = level.visible.stream()
                    .map(Relation::lastResort)
                    .filter(Objects::nonNull)
                    .toList();
            if (outerAlias != null || !candidates.isEmpty()) {
                return outerAlias != null ? outerAlias : Lineage.oneOf(name, candidates);
            }
        }
        return null;
    }

    private Lineage unexplained(List<String> path) {
        String name = path.get(0);
        if (scope.sources.isEmpty() || resolver.isVariable(name) || isPseudoColumn(name)) {
            return Lineage.NONE;
        }
        TableName onlyTable = scope.sources.size() == 1 ? scope.sources.get(0).table() : null;
        if (onlyTable != null && path.size() == 1) {
            return missingFromSchema(onlyTable, name);
        }
        resolver.findings.report(Problem.UNKNOWN_COLUMN);
        return Lineage.NONE;
    }

    /** The SQL can only mean this table, so the schema that lacks the column must be out of date. */
    private static Lineage missingFromSchema(TableName table, String name) {
        return isPseudoColumn(name) ? Lineage.NONE : Lineage.of(new ColumnName(table, name));
    }

    private static boolean isPseudoColumn(String name) {
        String upper = NameCase.UPPER.fold(name, false);
        return PSEUDO_COLUMNS.contains(upper) || upper.startsWith("METADATA$");
    }
}
