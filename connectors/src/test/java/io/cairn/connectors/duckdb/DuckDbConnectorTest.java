package io.cairn.connectors.duckdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.cairn.connectors.FileConnectorContract;
import io.cairn.connectors.RecordedInventory;
import io.cairn.core.ErrorCode;
import io.cairn.core.schema.ColumnDefinition;
import io.cairn.core.schema.DatasetDefinition;
import io.cairn.core.schema.LogicalType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class DuckDbConnectorTest extends FileConnectorContract {
    @Override
    protected String scheme() {
        return "duckdb";
    }

    @Override
    protected Set<Ability> abilities() {
        return Set.of(Ability.SCHEMAS, Ability.COMMENTS);
    }

    @Override
    protected List<String> defaultContainer() {
        return List.of("harbour", "main");
    }

    @Test
    void mapsTypesToOnesThatHoldEveryValue() {
        assertLogicalTypes("""
                utinyint -> int16
                ubigint -> decimal(20,0)
                hugeint -> decimal(39,0)
                decimal(30,12) -> decimal(30,12)
                enum('a,)', 'b''[]') -> string
                json -> json
                timestamp_ns -> timestamp(9)
                timestamptz -> timestamp_tz(6)
                int[3][] -> list<list<int32>>
                map(text, decimal(4,1)[]) -> map<string,list<decimal(4,1)>>
                union(n int, s text) -> other
                """);
    }

    @Test
    void structFieldsAreNestedColumns() {
        execute(
                "create table orders (lines struct(\"a \"\"b\"\", (c\" timestamptz, price struct(net decimal(10,2)))[])");

        List<ColumnDefinition> fields =
                crawl().dataset("orders").columns().get(0).fields();

        assertThat(fields)
                .extracting(ColumnDefinition::name, ColumnDefinition::nativeType)
                .containsExactly(
                        tuple("a \"b\", (c", "TIMESTAMP WITH TIME ZONE"), tuple("price", "STRUCT(net DECIMAL(10,2))"));
        assertThat(fields.get(1).fields())
                .containsExactly(ColumnDefinition.of("net", "DECIMAL(10,2)", LogicalType.parse("decimal(10,2)")));
    }

    @Test
    void readsNestedSchemasEstimatesAndGeneratedColumns() {
        execute("""
                create schema sea; create schema sea.north; create schema north;
                create table sea.north.buoys (depth int, twice int as (depth * 2));
                insert into sea.north.buoys values (1), (2)
                """);

        DatasetDefinition buoys = crawl().dataset("buoys");

        assertThat(buoys.path()).containsExactly("harbour", "sea", "north", "buoys");
        assertThat(buoys.estimatedRows()).isEqualTo(2);
        assertThat(buoys.columns().get(1).defaultValue())
                .startsWith("generated always as")
                .contains("depth * 2");
    }

    @Test
    void listsAViewWhoseFileIsGone() throws IOException {
        Path csv = Files.writeString(folder.resolve("tides.csv"), "port,height\nOban,3\n");
        execute("create view tides as select * from read_csv('" + csv + "')");
        Files.delete(csv);

        assertThat(crawl().dataset("tides").columns())
                .extracting(ColumnDefinition::name)
                .containsExactly("port", "height");
    }

    @Test
    void saysWhenTheFileIsOpenForWriting() throws SQLException {
        try (Connection writer = connect()) {
            assertThat(writer.isReadOnly()).isFalse();
            RecordedInventory.assertRefused(address(), ErrorCode.SOURCE_UNREACHABLE, "locked");
        }
    }

    @Test
    void aFileNameCannotCarrySettings() throws IOException {
        Path renamed = Files.move(file(), folder.resolve("harbour.db;threads=1"));

        RecordedInventory.assertRefused("duckdb://" + renamed, ErrorCode.INVALID_ADDRESS, "semicolon");
    }

    @Test
    void resolvesNamesInAViewAsDuckDbDoes() {
        List<String> view = List.of("harbour", "mart", "v");

        assertThat(connector().resolveInView(view, List.of("t")))
                .containsExactly(List.of("harbour", "mart", "t"), path("t"));
        assertThat(connector().resolveInView(view, List.of("raw", "t")))
                .first()
                .isEqualTo(List.of("harbour", "raw", "t"));
        assertThat(connector().resolveInView(view, List.of("harbour", "t"))).contains(path("t"));
        assertThat(connector().resolveInView(view, path("t"))).first().isEqualTo(path("t"));
    }
}
