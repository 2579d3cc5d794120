package io.cairn.core.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.core.schema.LogicalType.Field;
import io.cairn.core.schema.LogicalType.Kind;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LogicalTypeTest {
    @Test
    void nestedTypesSurviveTheTextForm() {
        LogicalType type = LogicalType.map(
                LogicalType.of(Kind.STRING),
                LogicalType.list(LogicalType.struct(List.of(
                        new Field("a:\">", LogicalType.of(Kind.DECIMAL, 5, -2)),
                        new Field("empty", LogicalType.struct(List.of()))))));

        assertThat(type).hasToString("map<string,list<struct<\"a:\"\">\":decimal(5,-2),empty:struct<>>>>");
        assertThat(LogicalType.parse(type.toString())).isEqualTo(type);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "varchar", "list", "list<int8", "int8>", "decimal(x)", "struct<a", "date<int8>"})
    void refusesOtherText(String text) {
        assertThatThrownBy(() -> LogicalType.parse(text)).hasMessageContaining("is not a logical type");
    }
}
