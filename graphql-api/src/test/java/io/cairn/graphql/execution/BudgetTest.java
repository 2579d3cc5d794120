package io.cairn.graphql.execution;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class BudgetTest {
    @Test
    void onlyFieldsThatStillWaitCountTowardsTheirLimit() {
        Budget budget = new Budget();
        for (int field = 0; field < 150_000; field++) {
            budget.addWaiting();
        }
        budget.removeWaiting();
        budget.addWaiting();
        assertThat(budget.overrun()).isEmpty();

        budget.startRound();
        budget.addWaiting();
        assertThat(budget.overrun().orElseThrow()).hasMessageStartingWith("More than 150,000 fields wait");
    }
}
