package io.cairn.connectors.logfiles;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.cairn.connectors.history.LoggedStatement;
import io.cairn.connectors.history.LoggedStatement.Client;
import io.cairn.core.CairnException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LayoutsTest {
    private static final Instant TIME = Instant.parse("2024-02-01T17:30:05Z");

    private final RecordedHistory history = new RecordedHistory();

    @TempDir
    Path folder;

    private List<String> read(String content) throws IOException {
        return history.read(Files.writeString(folder.resolve("log"), content));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            '2024-02-01 17:30:05.000 UTC [41] '                                         | ''  | ''   | 41
            '2024-02-01 18:30:05.000 CET [41] ann@shop '                                | ann | shop | 41
            '2024-02-01 17:30:05 UTC [41-7] ann@shop '                                  | ann | shop | 41
            '2024-02-01 20:30:05 +03 [41]: [7-1] user=ann,db=shop,app=psql,client=::1 ' | ann | shop | 41
            '2024-02-01 17:30:05 UTC:10.0.0.7(5012):ann@shop:[41]:'                     | ann | shop | 41
            '2024-02-01 17:30:05 UTC-65bbd51d.29-'                                      | ''  | ''   | 65bbd51d.29
            '1706808605.000 41 '                                                        | ''  | ''   | 41
            """)
    void theUsualPrefixesAreRead(String prefix, String user, String database, String session) throws IOException {
        read(prefix + "LOG:  statement: select 1\n");

        assertThat(history.statements)
                .extracting(LoggedStatement::time, LoggedStatement::client)
                .containsExactly(tuple(TIME, new Client(user, session, database, "")));
    }

    @Test
    void anErrorFailsOnlyTheStatementThatItNames() throws IOException {
        assertThat(read("""
                [1] LOG:  statement: select 'a'
                \tfrom b
                [2] LOG:  execute <unnamed>: select $1
                [2] DETAIL:  parameters: $1 = 'LOG:  statement: c'
                [1] ERROR:  relation "b" does not exist
                [1] STATEMENT:  select 'a'
                \tfrom b
                [2] ERROR:  syntax error
                [2] STATEMENT:  selekt
                stray output
                [3] LOG:  duration: 0.1 ms  parse S_1: select 3
                [3] LOG:  duration: 0.2 ms  execute S_1: select 3
                [3] LOG:  execute fetch from S_1/C_2: select 3
                [3] LOG:  00000: duration: 1.5 ms  statement: select 4
                [3] LOG:  temporary file: size 1
                [3] STATEMENT:  select 4
                """)).containsExactly("!select 'a'\nfrom b", "select $1", "!selekt", "select 3", "select 4");
        assertThat(history.remarks).containsExactly("log:10 not a line of a PostgreSQL log");
    }

    @Test
    void aLateErrorStillFindsItsStatement() throws IOException {
        String others = "[2] LOG:  statement: select 2\n".repeat(12_000);

        assertThat(read("[1] LOG:  statement: slow\n" + others + "[1] ERROR:  canceled\n[1] STATEMENT:  slow\n"))
                .hasSize(12_001)
                .contains("!slow");
    }

    @ParameterizedTest
    @CsvSource({"UTF-8,true", "UTF-16LE,true", "UTF-16BE,true", "UTF-16LE,false", "windows-1252,false"})
    void aSpreadsheetsExportIsRead(String charset, boolean marked) throws IOException {
        String text = (marked ? "\uFEFF" : "")
                + "Last week\r\n\r\n User Name ;QUERY;Time\r\nZoë;\"select \"\"a;b\"\"\r\nfrom t\";01.02.2024 17:30:05\r\n;;\r\n";

        history.read(Files.writeString(folder.resolve("log"), text, Charset.forName(charset)));

        assertThat(history.statements)
                .extracting(
                        LoggedStatement::sql,
                        LoggedStatement::time,
                        statement -> statement.client().user())
                .containsExactly(tuple("select \"a;b\"\nfrom t", TIME, "Zoë"));
        assertThat(history.remarks).isEmpty();
    }

    @Test
    void aBrokenRecordCostsOnlyItsLine() throws IOException {
        assertThat(read("user,query\nann,\"select 1\nbob,\"select 2\"\ncy,select 3,4\ndi,select 5"))
                .containsExactly("select 2", "select 5");
        assertThat(history.remarks)
                .containsExactly("log:2 the quotes do not match", "log:4 not the header's number of fields");
    }

    @Test
    void linesMayEndInAReturnAlone() throws IOException {
        assertThat(read("user,query\rann,\"select\n1\"\rbob,select 2\r")).containsExactly("select\n1", "select 2");
    }

    @Test
    void anExportMayTellWhatFailed() throws IOException {
        assertThat(
                        read(
                                "{\"Query\":\"a\",\"session\":7,\"tags\":{\"query\":1}}\n{\"query_text\":\"b\",\"status\":\"FAILED\"}"))
                .containsExactly("a", "!b");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2024-02-01T17:30:05Z",
                "2024-02-01 17:30:05",
                "2024/02/01 18:30:05 +0100",
                "2024-02-01T12:30:05.000-05:00",
                "2024-02-01 09:30:05 PST",
                "1706808605",
                "1706808605000",
                "1.2.2024 17:30:05",
                "Feb 1, 2024 5:30:05 PM",
                "Thu, 01 Feb 2024 17:30:05 GMT",
                "45323.72922454"
            })
    void timesAreReadAsTheyAreWritten(String written) {
        assertThat(new Times().parse(written)).isEqualTo(TIME);
    }

    @Test
    void anAmbiguousDateIsReportedAndNotGuessed() throws IOException {
        assertThat(read("time,query\n01/02/2024 10:00,a\n")).containsExactly("a");
        assertThat(history.remarks).singleElement().asString().startsWith("log:2 a time is unclear");
    }

    @Test
    void aFileOfAnotherKindIsRefused() throws IOException {
        assertThat(read("name,age\nann,3\n")).isEmpty();
        assertThat(history.remarks).singleElement().asString().contains("failed", "a column named query");
    }

    @Test
    void aGlobThatMatchesNothingIsAnError() {
        assertThatThrownBy(() -> LogFiles.matching(folder + "/old/*.log"))
                .isInstanceOf(CairnException.class)
                .hasMessageContaining("No readable file matches");
    }
}
