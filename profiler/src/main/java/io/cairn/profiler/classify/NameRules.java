package io.cairn.profiler.classify;

import io.cairn.profiler.classify.NameMatch.Strength;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The phrases by which a kind is known, or ruled out, in a column's name. */
record NameRules(Phrases certain, Phrases likely, Phrases hints, Phrases excluded, List<Contextual> contextual) {
    private static final Comparator<NameMatch> BEST =
            Comparator.comparing(NameMatch::strength).thenComparingInt(match -> match.end() - match.start());

    /** Names that are certain only if the table's name or a sibling's has one of the phrases in {@code near}. */
    record Contextual(Phrases names, Phrases near) {}

    NameMatch match(ColumnName name, Surroundings surroundings) {
        List<NameMatch> found = new ArrayList<>(certain.find(name, Strength.CERTAIN));
        found.addAll(likely.find(name, Strength.LIKELY));
        found.addAll(hints.find(name, Strength.HINT));
        for (Contextual rule : contextual) {
            List<NameMatch> candidates = rule.names().find(name, Strength.CERTAIN);
            if (!candidates.isEmpty() && surroundings.mention(rule.near())) {
                found.addAll(candidates);
            }
        }
        NameMatch best = found.stream()
                .map(match -> weigh(match, name))
                .filter(match -> match.isAtLeast(Strength.HINT))
                .max(BEST)
                .orElse(NameMatch.NONE);
        // An excluded phrase counts only as the subject: company_name is a company, company_contact a person.
        boolean ruledOut = excluded.find(name, Strength.EXCLUDED).stream()
                .anyMatch(match ->
                        (match.end() > best.start() || match.end() == name.ownStart()) && name.isAbout(match.end()));
        return ruledOut ? NameMatch.EXCLUDED : best;
    }

    /** A phrase that is not the name's subject, as in {@code phone_type} or {@code has_phone}, is a hint at most. */
    private static NameMatch weigh(NameMatch match, ColumnName name) {
        if (name.endsAt(match.end()) && !name.isDerivedBefore(match.start())) {
            return match;
        }
        return match.strength() == Strength.CERTAIN
                ? new NameMatch(Strength.HINT, match.phrase(), match.start(), match.end())
                : NameMatch.NONE;
    }

    Stream<String> words() {
        return Stream.concat(
                        Stream.of(certain, likely, hints, excluded),
                        contextual.stream().flatMap(rule -> Stream.of(rule.names(), rule.near())))
                .flatMap(Phrases::words);
    }
}
