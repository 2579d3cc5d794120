package io.cairn.lineage.resolve;

import io.cairn.core.NameCase;
import io.cairn.lineage.ColumnName;
import io.cairn.lineage.IndirectColumn;
import io.cairn.lineage.Role;
import io.cairn.lineage.TableSchema;
import io.cairn.lineage.resolve.Slot.Field;
import io.cairn.lineage.resolve.Slot.Wildcard;
import io.cairn.lineage.tree.Effect;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The columns of a table or query, and the columns that shaped its rows. */
final class Relation {
    static final Relation EMPTY = new Relation(List.of(), Set.of(), null);

    /** Rows of which nothing is known, not even their table. */
    static final Relation UNKNOWN = EMPTY.with(List.of(Wildcard.of(Lineage.NONE)));

    private static final int LONGEST_SCAN = 64;

    private final List<Slot> slots;
    private final Set<IndirectColumn> indirect;
    private final @Nullable Lineage lastResort;
    private @Nullable Map<String, List<Field>> fieldsByKey;

    /** The last resort is the origin of any name that nothing else explains, such as a field of an unnested struct. */
    Relation(List<Slot> slots, Set<IndirectColumn> indirect, @Nullable Lineage lastResort) {
        this.slots = slots;
        this.indirect = indirect;
        this.lastResort = lastResort;
    }

    static Relation of(TableSchema table) {
        List<Slot> slots = new ArrayList<>();
        for (String column : table.columns().orElse(List.of())) {
            slots.add(new Field(column, Lineage.of(new ColumnName(table.name(), column))));
        }
        if (table.columns().isEmpty()) {
            slots.add(Wildcard.of(Lineage.of(new ColumnName(table.name(), ColumnName.WILDCARD))));
        }
        return new Relation(slots, Set.of(), null);
    }

    static String key(String name) {
        return NameCase.INSENSITIVE.key(name);
    }

    List<Slot> slots() {
        return slots;
    }

    Set<IndirectColumn> indirect() {
        return indirect;
    }

    @Nullable
    Lineage lastResort() {
        return lastResort;
    }

    Relation with(List<Slot> otherSlots) {
        return new Relation(otherSlots, indirect, lastResort);
    }

    boolean isOpen() {
        return slots.stream().anyMatch(Wildcard.class::isInstance);
    }

    /** Adds the known columns of this name, in any case. */
    void findFields(String name, List<Field> found) {
        if (slots.size() > LONGEST_SCAN) {
            found.addAll(index().getOrDefault(key(name), List.of()));
            return;
        }
        for (Slot slot : slots) {
            if (slot instanceof Field field && field.name().equalsIgnoreCase(name)) {
                found.add(field);
            }
        }
    }

    void findWildcards(String name, List<Wildcard> found) {
        for (Slot slot : slots) {
            if (slot instanceof Wildcard wildcard && wildcard.mayHold(name)) {
                found.add(wildcard);
            }
        }
    }

    Relation without(String name) {
        List<Slot> kept = new ArrayList<>(slots.size());
        for (Slot slot : slots) {
            if (slot instanceof Wildcard wildcard) {
                kept.add(wildcard.without(name));
            } else if (!((Field) slot).name().equalsIgnoreCase(name)) {
                kept.add(slot);
            }
        }
        return with(kept);
    }

    /** Gives the first columns new names. Those that fall on unknown columns come from the wildcard as a whole. */
    Relation renamed(List<String> names) {
        if (names.isEmpty()) {
            return this;
        }
        List<Lineage> values = spread(names.size());
        List<Slot> renamed = new ArrayList<>();
        for (int index = 0; index < Math.min(names.size(), values.size()); index++) {
            renamed.add(new Field(names.get(index), values.get(index)));
        }
        if (!isOpen()) {
            renamed.addAll(slots.subList(renamed.size(), slots.size()));
        }
        return with(renamed);
    }

    /** The values by position, supposing that there are this many. Known columns are counted from either end. */
    List<Lineage> spread(int count) {
        List<Lineage> values = new ArrayList<>(slots.stream().map(Slot::lineage).toList());
        if (!isOpen()) {
            return values;
        }
        int first = 0;
        while (slots.get(first) instanceof Field) {
            first++;
        }
        int end = slots.size();
        while (slots.get(end - 1) instanceof Field) {
            end--;
        }
        List<Lineage> unknown = values.subList(first, end);
        Lineage any = Lineage.union(List.copyOf(unknown));
        unknown.clear();
        values.addAll(first, Collections.nCopies(Math.max(1, count - values.size()), any));
        return values;
    }

    /** How much is known, as a number that grows whenever a recursive query learns something. */
    int extent() {
        int extent = indirect.size();
        for (Slot slot : slots) {
            extent += 1 + slot.lineage().ambiguous().size();
            for (Lineage.Trace trace : slot.lineage().sources().values()) {
                Effect effect = trace.effect();
                extent += 1
                        + (effect.role() == Role.AGGREGATE ? 2 : effect.role() == Role.TRANSFORM ? 1 : 0)
                        + (effect.carriesContent() ? 1 : 0);
            }
        }
        return extent;
    }

    private Map<String, List<Field>> index() {
        if (fieldsByKey == null) {
            fieldsByKey = new HashMap<>();
            for (Slot slot : slots) {
                if (slot instanceof Field field) {
                    fieldsByKey
                            .computeIfAbsent(key(field.name()), unused -> new ArrayList<>(1))
                            .add(field);
                }
            }
        }
        return fieldsByKey;
    }
}
