package io.cairn.graphql.execution;

import static java.util.Objects.requireNonNull;

import graphql.GraphQLContext;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What one request may use up. It counts what is really resolved, so large page sizes cost nothing by themselves. */
final class Budget {
    private static final int MOST_VALUES = 1_000_000;
    private static final int MOST_WAITING = 150_000;
    private static final int WAITING_IN_A_ROUND = 10_000;
    private static final int MOST_CHARACTERS = 50_000_000;
    private static final int MOST_ERRORS = 1_000;
    private static final Duration LONGEST = Duration.ofSeconds(60);
    private static final String CURE = "Ask for smaller pages, fewer fields or less nesting.";

    private final long startedAt = System.nanoTime();
    private long values;
    private long waiting;
    private long waitingSinceRound;
    private long characters;
    private long errors;
    private @Nullable CairnException overrun;

    static Budget of(GraphQLContext context) {
        return requireNonNull(context.get(Budget.class));
    }

    void addValues(int count) {
        values += count;
        require(values <= MOST_VALUES, "The answer has more than %,d values.", MOST_VALUES, CURE);
        require(
                System.nanoTime() - startedAt <= LONGEST.toNanos(),
                "The request ran for more than %d seconds.",
                LONGEST.toSeconds(),
                CURE);
    }

    void addCharacters(int count) {
        characters += count;
        require(characters <= MOST_CHARACTERS, "The answer has more than %,d characters.", MOST_CHARACTERS, CURE);
    }

    /** A field that waits for a read holds far more memory than a finished one. */
    void addWaiting() {
        waitingSinceRound++;
        require(++waiting <= MOST_WAITING, "More than %,d fields wait for the store at once.", MOST_WAITING, CURE);
    }

    void removeWaiting() {
        waiting--;
    }

    /** Whether so many fields have begun to wait that their reads should be made before any more join them. */
    boolean roundIsFull() {
        return waitingSinceRound >= WAITING_IN_A_ROUND && overrun == null;
    }

    void startRound() {
        waitingSinceRound = 0;
    }

    void addError(String message) {
        require(++errors <= MOST_ERRORS, "The answer has more than %,d errors, such as:", MOST_ERRORS, message);
    }

    /** The first limit that was passed. */
    Optional<CairnException> overrun() {
        return Optional.ofNullable(overrun);
    }

    private void require(boolean within, String cause, long limit, String advice) {
        if (!within && overrun == null) {
            overrun = new CairnException(
                    ErrorCode.LIMIT_EXCEEDED, String.format(Locale.ROOT, cause, limit) + " " + advice);
        }
    }
}
