package io.cairn.profiler.classify;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.core.schema.ColumnDefinition;
import io.cairn.core.schema.DatasetDefinition;
import io.cairn.core.schema.DatasetKind;
import io.cairn.core.schema.KeyDefinition;
import io.cairn.core.schema.LogicalType;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClassifierTest {
    private static final Classifier CLASSIFIER = Classifier.standard();

    private static List<Verdict> classify(String table, String name, String type, String... values) {
        return CLASSIFIER.classify(ColumnSample.of(table, name, LogicalType.parse(type), List.of(values)));
    }

    private static List<String> tags(String table, String name, String type, String... values) {
        return classify(table, name, type, values).stream().map(Verdict::tag).toList();
    }

    @Test
    void knowsAtLeast25Kinds() {
        assertThat(CLASSIFIER.tags()).hasSizeGreaterThanOrEqualTo(25).doesNotContainValue("");
    }

    @Test
    void aNameAloneTagsNoFlagCountOrKey() {
        assertThat(tags("t", "phone_confirmed", "int32", "0", "1")).isEmpty();
        assertThat(tags("t", "phone", "int32", "0", "1")).isEmpty();
        assertThat(tags("t", "email", "boolean")).isEmpty();
        assertThat(tags("t", "has_email", "string")).isEmpty();
        assertThat(tags("t", "phone_count", "int32")).isEmpty();
        assertThat(tags("t", "address_id", "int32", "17", "18")).isEmpty();
    }

    @Test
    void aDeclaredForeignKeyIsNotTaggedByItsName() {
        DatasetDefinition people = DatasetDefinition.builder(List.of("people"), DatasetKind.TABLE)
                .column(ColumnDefinition.of("zip", "int", LogicalType.parse("int32")))
                .column(ColumnDefinition.of("phone", "text", LogicalType.parse("string")))
                .key(KeyDefinition.foreign(null, List.of("zip"), List.of("zips"), List.of("id")))
                .build();

        assertThat(CLASSIFIER.classify(people, Map.of("zip", List.of("1001", "1002"))))
                .containsOnlyKeys("phone");
    }

    @Test
    void confidenceRisesFromNameToValuesToBoth() {
        Verdict byName = classify("t", "home_email", "string").get(0);
        Verdict byValues = classify("t", "c7", "string", "ana@example.org").get(0);
        Verdict byBoth =
                classify("t", "home_email", "string", "ana@example.org").get(0);

        assertThat(List.of(byName, byValues, byBoth)).extracting(Verdict::tag).containsOnly("pii.email");
        assertThat(byValues.confidence()).isStrictlyBetween(byName.confidence(), byBoth.confidence());
        assertThat(byBoth.evidence())
                .isEqualTo("the name reads as \"email\"; 1 of 1 distinct sampled values are e-mail addresses");
    }

    @Test
    void aGenericNameIsReadWithItsTable() {
        assertThat(tags("employees", "name", "string")).containsExactly("pii.person_name");
        assertThat(tags("passports", "number", "string", "X1234567")).containsExactly("pii.passport");
        assertThat(tags("products", "name", "string", "Billy", "Alex", "Ivar", "Henrik", "Markus"))
                .isEmpty();
    }

    @Test
    void siblingsSettleAnAmbiguousName() {
        LogicalType text = LogicalType.parse("string");
        List<String> values = List.of("31926819", "55779911");

        assertThat(CLASSIFIER.classify(new ColumnSample("t", "acct_no", text, List.of("SortCode"), false, values)))
                .extracting(Verdict::tag)
                .containsExactly("pii.bank_account");
        assertThat(tags("t", "acct_no", "string", "31926819", "55779911")).isEmpty();
    }

    @Test
    void looksInsideJsonEvenWhenItIsCutShort() {
        assertThat(tags(
                        "t",
                        "payload",
                        "json",
                        "{\"who\":{\"dob\":\"1980-02-03\",\"to\":[\"a@example.org\"]},\"note\":\"cu"))
                .containsExactlyInAnyOrder("pii.email", "pii.birth_date");
        assertThat(tags("t", "c1", "list<string>", "[\"a@example.org\"]")).containsExactly("pii.email");
        assertThat(tags("t", "c1", "struct<first_name:string,size:int32>")).containsExactly("pii.person_name");
    }

    @Test
    void evidenceHoldsNoValueEvenIfItIsAKey() {
        assertThat(classify("t", "votes", "json", "{\"planted@example.org\":{\"phone\":\"+44 20 7946 0958\"}}"))
                .hasSize(2)
                .allSatisfy(verdict -> assertThat(verdict.evidence()).doesNotContain("planted", "7946"));
    }

    @Test
    void survivesOddNamesAndValues() {
        for (String name : List.of("", "_", "名前", "a".repeat(5000), "😀 1")) {
            assertThat(tags(name, name, "string", "[".repeat(5000), "1 ".repeat(5000), "a.".repeat(5000), "\0", "{\""))
                    .isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "BRAZILIAN_CPF, 529.982.247-25, 529.982.247-26",
        "CHINESE_RESIDENT_ID, 11010519491231002X, 110105194912310021",
        "DUTCH_BSN, 111222333, 111222334",
        "FRENCH_NIR, 2 55 08 14 168 025 38, 2 55 08 14 168 025 39",
        "ITALIAN_FISCAL_CODE, RSSMRA85T10A562S, RSSMRA85T10A562T",
        "POLISH_PESEL, 44051401359, 44051401358",
        "SPANISH_DNI, X1234567L, 12345678A",
        "SWEDISH_PERSONAL_NUMBER, 811228-9874, 811228-9875",
        "NHS_NUMBER, 943 476 5919, 943 476 5918",
        "VIN, 1M8GDM9AXKP042788, 1M8GDM9A1KP042788",
        "IBAN, GB82 WEST 1234 5698 7654 32, GB83 WEST 1234 5698 7654 32",
        "PAYMENT_CARD, 4111-1111-1111-1111, 4111-1111-1111-1112"
    })
    void checkDigitsTellValidFromMistyped(ValueCheck check, String valid, String mistyped) {
        Predicate<String> test = check;
        assertThat(test).accepts(valid).rejects(mistyped, "", "?");
    }
}
