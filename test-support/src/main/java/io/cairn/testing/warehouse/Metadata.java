package io.cairn.testing.warehouse;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Keeps the tables behind the system views in step with DuckDB's catalog, with what DuckDB does not know added. */
final class Metadata {
    private static final String SEPARATOR = "\u001f";

    /** @param kind the words between CREATE and the name, such as SECURE VIEW */
    private record Facts(String kind, String text, String clustering, long created, long version) {}

    private final Account account;
    private final Map<String, Facts> facts = new HashMap<>();
    private final Set<String> hidden = ConcurrentHashMap.newKeySet();
    private long lastTime;
    private boolean stale = true;

    Metadata(Account account) {
        this.account = account;
    }

    /** The keys of all that lies under a path start with its key. */
    static String key(List<String> path) {
        return (String.join(SEPARATOR, path) + SEPARATOR).toLowerCase(Locale.ROOT);
    }

    synchronized void created(List<String> path, String kind, String text, String clustering) {
        facts.put(key(path), new Facts(kind, text, clustering, tick(), lastTime));
    }

    synchronized void written(List<String> path) {
        facts.computeIfPresent(
                key(path), (key, old) -> new Facts(old.kind(), old.text(), old.clustering(), old.created(), tick()));
    }

    synchronized void clustered(List<String> path, String clustering) {
        facts.computeIfPresent(
                key(path), (key, old) -> new Facts(old.kind(), old.text(), clustering, old.created(), tick()));
    }

    synchronized void hide(List<String> path, boolean hide) {
        stale |= hide ? hidden.add(key(path)) : hidden.remove(key(path));
    }

    boolean isHidden(List<String> path) {
        return hidden.stream().anyMatch(key(path)::startsWith);
    }

    synchronized void changed() {
        stale = true;
    }

    private long tick() {
        stale = true;
        lastTime = Math.max(lastTime + 1, account.now().toEpochMilli());
        return lastTime;
    }

    synchronized void refresh() {
        if (!stale) {
            return;
        }
        stale = false;
        account.administer("delete from standin.facts; delete from standin.hidden; delete from standin.types");
        account.append(
                "facts",
                facts.entrySet().stream()
                        .map(entry -> List.of(
                                entry.getKey(),
                                entry.getValue().kind(),
                                entry.getValue().text(),
                                entry.getValue().clustering(),
                                Long.toString(entry.getValue().created()),
                                Long.toString(entry.getValue().version())))
                        .toList());
        account.append("hidden", hidden.stream().map(List::of).toList());
        account.administer(Account.script("refresh"));
        List<List<String>> types = new ArrayList<>();
        for (List<@Nullable Object> row :
                account.administer("select distinct type from standin.columns").rows()) {
            String text = String.valueOf(row.get(0));
            describe(text, "", "", "", 1, DuckType.parse(text), types);
        }
        account.append("types", types);
    }

    /** One row for a column's type, and one for each type inside it. */
    private static void describe(
            String whole,
            String parent,
            String parentKind,
            String name,
            int position,
            DuckType type,
            List<List<String>> rows) {
        String id = parent + "/" + position;
        rows.add(List.of(
                whole,
                id,
                parent,
                parentKind,
                name,
                Integer.toString(position),
                type.name(),
                Integer.toString(type.precision()),
                Integer.toString(type.scale()),
                type.inSpark(),
                type.asSparkTree(1, "")));
        int index = 0;
        for (Map.Entry<String, DuckType> field : type.fields().entrySet()) {
            describe(whole, id, type.name(), field.getKey(), ++index, field.getValue(), rows);
        }
    }
}
