package io.cairn.lineage.resolve;

import io.cairn.lineage.IndirectColumn;
import io.cairn.lineage.resolve.Slot.Field;
import io.cairn.lineage.resolve.Slot.Wildcard;
import io.cairn.lineage.tree.Expression;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The names that one query level defines: CTEs, sources, select aliases and windows. */
final class Scope {
    final @Nullable Scope outer;
    final Map<String, Relation> commonTables = new HashMap<>();
    /** Reached by qualified names. */
    final List<Source> sources = new ArrayList<>();
    /** Reached by unqualified names and stars: the sources, as joins have merged or hidden their columns. */
    final List<Relation> visible = new ArrayList<>();

    final Set<IndirectColumn> indirect = new LinkedHashSet<>();
    /** Select items that have an alias, by its lower case. */
    final Map<String, Lineage> aliases = new HashMap<>();

    Map<String, Expression> windows = Map.of();
    /** Columns of unknown tables that other references have shown to exist, by their lower case. */
    private final Map<String, Lineage> proven = new HashMap<>();

    private boolean commonTableUsed;

    Scope(@Nullable Scope outer) {
        this.outer = outer;
    }

    void add(Source source) {
        sources.add(source);
        visible.add(source.relation());
        indirect.addAll(source.relation().indirect());
    }

    @Nullable
    Relation commonTable(String key) {
        for (Scope scope = this; scope != null; scope = scope.outer) {
            Relation relation = scope.commonTables.get(key);
            if (relation != null) {
                scope.commonTableUsed = true;
                return relation;
            }
        }
        return null;
    }

    boolean wasCommonTableUsed() {
        return commonTableUsed;
    }

    /** Puts the latest relations out of the reach of unqualified names. */
    void hideFrom(int index) {
        visible.subList(index, visible.size()).clear();
        proven.clear();
    }

    void moveSourcesTo(Scope other) {
        other.sources.addAll(sources);
        other.visible.addAll(visible);
        sources.clear();
        hideFrom(0);
    }

    /** All visible columns, as one relation. */
    Relation all() {
        List<Slot> slots = new ArrayList<>();
        visible.forEach(relation -> slots.addAll(relation.slots()));
        return new Relation(slots, indirect, null);
    }

    /** The innermost source of this name. The exact case is preferred. */
    @Nullable
    Source source(List<String> qualifier) {
        for (Scope scope = this; scope != null; scope = scope.outer) {
            Source found = null;
            for (Source source : scope.sources) {
                if (source.answersTo(qualifier, true)) {
                    return source;
                }
                if (found == null && source.answersTo(qualifier, false)) {
                    found = source;
                }
            }
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    /** Notes that a source has this column. SQL that runs cannot then mean another by the bare name. */
    void prove(String name, Lineage lineage) {
        proven.merge(Relation.key(name), lineage, (first, second) -> Lineage.oneOf(name, List.of(first, second)));
    }

    @Nullable
    Lineage proven(String name) {
        return proven.isEmpty() ? null : proven.get(Relation.key(name));
    }

    /** The known column of this name among the relations. The exact case is preferred. */
    static @Nullable Lineage known(List<Relation> relations, String name) {
        List<Field> fields = new ArrayList<>(2);
        for (Relation relation : relations) {
            relation.findFields(name, fields);
        }
        if (fields.size() < 2) {
            return fields.isEmpty() ? null : fields.get(0).lineage();
        }
        List<Field> exact =
                fields.stream().filter(field -> field.name().equals(name)).toList();
        return Lineage.oneOf(
                name,
                (exact.isEmpty() ? fields : exact).stream().map(Field::lineage).toList());
    }

    static List<Wildcard> wildcards(List<Relation> relations, String name) {
        List<Wildcard> wildcards = new ArrayList<>(2);
        relations.forEach(relation -> relation.findWildcards(name, wildcards));
        return wildcards;
    }

    /** The column of this name among the relations' unknown ones. */
    static @Nullable Lineage supposed(List<Relation> relations, String name) {
        List<Lineage> candidates = wildcards(relations, name).stream()
                .map(wildcard -> wildcard.named(name))
                .toList();
        return candidates.isEmpty() ? null : Lineage.oneOf(name, candidates);
    }

    static @Nullable Lineage knownOrSupposed(List<Relation> relations, String name) {
        Lineage known = known(relations, name);
        return known != null ? known : supposed(relations, name);
    }
}
