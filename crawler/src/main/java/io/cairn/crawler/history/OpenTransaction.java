package io.cairn.crawler.history;

import io.cairn.lineage.Defaults;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** The changes of a transaction, which wait to be committed. */
final class OpenTransaction {
    /** A change, and the defaults that it ran under. */
    record Change(Execution execution, Defaults defaults) {
        int length() {
            return execution.statement().text().length();
        }
    }

    private record Savepoint(String name, int changes) {}

    private final List<Change> changes = new ArrayList<>();
    private final Deque<Savepoint> savepoints = new ArrayDeque<>();
    private final Defaults defaultsAtStart;
    private boolean aborted;
    private boolean defaultsAreLocal;

    OpenTransaction(Defaults defaultsAtStart) {
        this.defaultsAtStart = defaultsAtStart;
    }

    void add(Change change) {
        changes.add(change);
    }

    List<Change> changes() {
        return changes;
    }

    /** Removes and returns every change. */
    List<Change> takeAll() {
        savepoints.clear();
        return takeFrom(0);
    }

    void savepoint(String name) {
        savepoints.push(new Savepoint(name, changes.size()));
    }

    void release(String name) {
        if (backTo(name)) {
            savepoints.pop();
        }
    }

    /** Removes and returns the changes since the savepoint; all of them if it is not known. */
    List<Change> rollBackTo(String name) {
        aborted = false;
        return takeFrom(backTo(name) ? savepoints.getFirst().changes() : 0);
    }

    private boolean backTo(String name) {
        while (!savepoints.isEmpty() && !savepoints.getFirst().name().equals(name)) {
            savepoints.pop();
        }
        return !savepoints.isEmpty();
    }

    private List<Change> takeFrom(int index) {
        List<Change> tail = changes.subList(index, changes.size());
        List<Change> taken = List.copyOf(tail);
        tail.clear();
        return taken;
    }

    void abort() {
        aborted = true;
    }

    boolean isAborted() {
        return aborted;
    }

    /** Notes whether the last change of defaults lasts only as long as the transaction. */
    void defaultsChanged(boolean local) {
        defaultsAreLocal = local;
    }

    /** The defaults that hold once it has ended. */
    Defaults defaultsAfter(boolean committed, Defaults current) {
        return committed && !defaultsAreLocal ? current : defaultsAtStart;
    }
}
