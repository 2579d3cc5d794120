package io.cairn.catalog.read;

import io.cairn.catalog.model.SchemaVersion.Change;
import io.cairn.catalog.model.SchemaVersion.ChangeKind;
import io.cairn.catalog.model.SchemaVersion.Entry;
import io.cairn.catalog.store.Stored;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compares two versions of a schema. Columns are matched by id, so a rename is not a removal and an addition. */
final class SchemaDiff {
    private SchemaDiff() {}

    /** Puts each nested field after its parent, given a list in which those of one parent are in order. */
    static List<Entry> parentsFirst(List<Entry> entries) {
        Map<List<String>, List<Entry>> byParent = entries.stream().collect(Collectors.groupingBy(entry -> {
            List<String> path = Stored.names(entry.name());
            return path.subList(0, path.size() - 1);
        }));
        return under(List.of(), byParent).toList();
    }

    private static Stream<Entry> under(List<String> parent, Map<List<String>, List<Entry>> byParent) {
        return byParent.getOrDefault(parent, List.of()).stream()
                .flatMap(entry -> Stream.concat(Stream.of(entry), under(Stored.names(entry.name()), byParent)));
    }

    static List<Change> between(List<Entry> before, List<Entry> after) {
        Map<Long, Entry> earlier = byId(before);
        Map<Long, Entry> later = byId(after);
        List<Long> oldOrder =
                earlier.keySet().stream().filter(later::containsKey).toList();
        List<Change> changes = new ArrayList<>();
        int kept = 0;
        for (Entry entry : after) {
            Entry old = earlier.get(entry.columnId());
            if (old == null) {
                changes.add(new Change(ChangeKind.ADDED, entry.name(), null, entry.nativeType()));
                continue;
            }
            compare(changes, ChangeKind.RENAMED, entry, old.name(), entry.name());
            compare(changes, ChangeKind.TYPE_CHANGED, entry, old.nativeType(), entry.nativeType());
            compare(changes, ChangeKind.NULLABILITY_CHANGED, entry, nullability(old), nullability(entry));
            if (oldOrder.get(kept++) != entry.columnId()) {
                compare(
                        changes,
                        ChangeKind.MOVED,
                        entry,
                        Integer.toString(before.indexOf(old) + 1),
                        Integer.toString(after.indexOf(entry) + 1));
            }
        }
        for (Entry old : before) {
            if (!later.containsKey(old.columnId())) {
                changes.add(new Change(ChangeKind.REMOVED, old.name(), old.nativeType(), null));
            }
        }
        return changes;
    }

    private static void compare(List<Change> changes, ChangeKind kind, Entry entry, String before, String after) {
        if (!before.equals(after)) {
            changes.add(new Change(kind, entry.name(), before, after));
        }
    }

    private static String nullability(Entry entry) {
        return entry.nullable() ? "NULL" : "NOT NULL";
    }

    private static Map<Long, Entry> byId(List<Entry> entries) {
        Map<Long, Entry> byId = new LinkedHashMap<>();
        entries.forEach(entry -> byId.put(entry.columnId(), entry));
        return byId;
    }
}
