package io.cairn.catalog.inventory;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** What a crawl found, dataset by dataset. Paths start below the source. */
public final class InventoryChanges {
    /** What became of a dataset. */
    public enum Outcome {
        /** New, or back after being retired. */
        ADDED,
        CHANGED,
        RENAMED,
        UNCHANGED,
        RETIRED,
        /** Gone, but so many are that retiring them waits for a person. */
        HELD,
        /** Not listed, but this login has never seen it and may simply not be allowed to. */
        NEVER_SEEN_BY_LOGIN
    }

    private final Map<Outcome, List<List<String>>> paths = new EnumMap<>(Outcome.class);
    private final List<List<String>> renamedContainers = new ArrayList<>();

    InventoryChanges() {}

    void add(Outcome outcome, List<String> path) {
        paths.computeIfAbsent(outcome, unused -> new ArrayList<>()).add(path);
    }

    void addRenamedContainer(List<String> path) {
        renamedContainers.add(path);
    }

    /** The new paths of renamed databases and schemas. The datasets in them do not count as renamed. */
    public List<List<String>> renamedContainers() {
        return Collections.unmodifiableList(renamedContainers);
    }

    public List<List<String>> paths(Outcome outcome) {
        return Collections.unmodifiableList(paths.getOrDefault(outcome, List.of()));
    }

    public int count(Outcome outcome) {
        return paths(outcome).size();
    }
}
