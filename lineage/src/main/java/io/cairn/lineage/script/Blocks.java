package io.cairn.lineage.script;

import io.cairn.lineage.text.Token;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;

/** What a script has opened and declared so far. */
final class Blocks {
    private static final int MAX_VARIABLES = 2000;

    private Set<String> variables = Set.of();
    private Set<String> variablesOutsideRoutine = Set.of();
    private int depth;
    private int depthOutsideRoutine;
    private boolean declaring;
    private int routines;
    private boolean inRoutine;

    void begin() {
        depth++;
        declaring = false;
    }

    void end() {
        depth = Math.max(0, depth - 1);
    }

    boolean isOpen() {
        return depth > 0 || inRoutine || declaring;
    }

    /** Starts a section in which every piece up to BEGIN declares a name. */
    void startDeclaring() {
        declaring = true;
    }

    boolean isDeclaring() {
        return declaring;
    }

    void declare(Token name) {
        if (name.kind() == Token.Kind.WORD) {
            declare(name.word());
        }
    }

    void declare(String word) {
        if (variables.size() < MAX_VARIABLES && !variables.contains(word)) {
            Set<String> more = new HashSet<>(variables);
            more.add(word);
            variables = Collections.unmodifiableSet(more);
        }
    }

    Set<String> variables() {
        return variables;
    }

    void enterRoutine() {
        if (!inRoutine) {
            variablesOutsideRoutine = variables;
            depthOutsideRoutine = depth;
            inRoutine = true;
            routines++;
        }
    }

    /** Whether the routine's body has closed every block that it opened. */
    boolean isRoutineComplete() {
        return depth <= depthOutsideRoutine && !declaring;
    }

    void leaveRoutine() {
        if (inRoutine) {
            variables = variablesOutsideRoutine;
            depth = depthOutsideRoutine;
            declaring = false;
            inRoutine = false;
        }
    }

    int routine() {
        return inRoutine ? routines : 0;
    }
}
