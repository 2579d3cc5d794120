package io.cairn.connectors.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.connectors.DirectLoad.Rows;
import io.cairn.connectors.RecordedInventory;
import io.cairn.connectors.load.Strategy;
import io.cairn.core.ErrorCode;
import io.cairn.testing.TestPyIceberg;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class LocalFilesTest extends FileStoreContract {
    private Path root;

    @Override
    String newAddress() throws IOException {
        root = Files.createDirectory(folder.resolve("files"));
        return "file://" + root;
    }

    @Test
    void noLinkLeadsOutOfTheFolder() throws IOException {
        Path outside = Files.createDirectory(folder.resolve("outside"));
        Files.createSymbolicLink(root.resolve("leak.csv"), Files.writeString(outside.resolve("private.csv"), "n\n7\n"));
        Files.createSymbolicLink(root.resolve("door"), outside);
        put("real.csv", "n\n1\n");
        Files.createSymbolicLink(root.resolve("latest.csv"), root.resolve("real.csv"));

        for (String selector : List.of("leak.csv", "*.csv", "door", "door/private.csv")) {
            assertThatThrownBy(() -> load.rows(selector)).hasFieldOrPropertyWithValue("code", ErrorCode.FORBIDDEN);
        }
        for (String table : List.of("leak.csv", "door", "door/new.csv")) {
            assertThatThrownBy(() -> load.write(table, Strategy.REPLACE, readings("1|a")))
                    .hasMessageContaining("symbolic link");
        }
        assertThat(outside.toFile().list()).containsExactly("private.csv");
        assertThat(RecordedInventory.of(address).names()).containsExactly("latest.csv", "real.csv");
    }

    @Test
    void aManifestCannotNameFilesElsewhere() throws IOException {
        load.write("out/t", Strategy.REPLACE, readings("1|a"));
        Path manifest = root.resolve("out/.cairn/t/0000000001.manifest");
        Files.writeString(manifest, Files.readString(manifest).replace("\"t/part", "\"../../part"));

        assertThatThrownBy(() -> load.rows("out/t")).hasMessageContaining("is damaged");
        assertThat(RecordedInventory.of(address).listed)
                .as("so nothing is retired")
                .isEmpty();
    }

    @Test
    void oldManifestsAreClearedAway() {
        for (int run = 1; run <= 12; run++) {
            load.write("t.csv", Strategy.APPEND, Rows.of("n string", run == 12 ? "null" : " "));
        }

        assertThat(root.resolve(".cairn/t.csv").toFile().list()).hasSize(10);
        assertThat(load.rows("t.csv")).hasSize(12).endsWith(" ", "null");
    }

    @Test
    void addressesAreChecked() {
        put("a.csv", "n");

        RecordedInventory.assertRefused(address + "/absent", ErrorCode.SOURCE_NOT_FOUND, "no folder");
        RecordedInventory.assertRefused(address + "/a.csv", ErrorCode.SOURCE_NOT_FOUND, "must name a folder");
        RecordedInventory.assertRefused(address + "?delimeter=;", ErrorCode.INVALID_ADDRESS, "delimiter");
        assertThatThrownBy(() -> load.write("a.xlsx", Strategy.REPLACE, readings()))
                .hasMessageContaining(".parquet, .csv");
    }

    @Test
    void parquetFromPyarrowIsReadExactly() {
        TestPyIceberg.run(folder, """
                def write(name, **columns): pq.write_table(pa.table(columns), f'{folder}/files/{name}.parquet')
                write('odd', big=pa.array([2**64 - 1], pa.uint64()), ns=pa.array([1], pa.timestamp('ns')),
                      zoned=pa.array([1], pa.timestamp('ns', 'UTC')), ms=pa.array([1], pa.timestamp('ms')),
                      nested=[{'d': [decimal.Decimal('0.5')], 'b': b'\\x00', 'f': float('nan'), 'e': [], 's': 'a"b'}],
                      pairs=pa.array([[(1, None)]], pa.map_(pa.int32(), pa.string())))
                write('wide', n=pa.array([decimal.Decimal(10**40 + 1)], pa.decimal256(50, 0)))
                write('part1', n=pa.array([1], pa.int32()))
                write('part2', more=[True], n=[decimal.Decimal('2.5')])
                """);

        assertThat(load.rows("odd.parquet"))
                .containsExactly(
                        "18446744073709551615|1970-01-01 00:00:00.000000001|1970-01-01 00:00:00.000000001+00:00|1970-01-01 00:00:00.001"
                                + "|{\"d\":[0.5],\"b\":\"AA==\",\"f\":\"NaN\",\"e\":[],\"s\":\"a\\\"b\"}|{\"1\":null}");
        assertThatThrownBy(() -> load.rows("wide.parquet")).hasMessageContaining("more than 38 digits");
        assertThat(load.table("part?.parquet")).containsExactly("n decimal(20,1); more boolean", "1|null", "2.5|true");
    }
}
