package io.cairn.graphql;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.connectors.spi.Scope;
import io.cairn.core.Address;
import io.cairn.graphql.execution.GraphQlEngine;
import io.cairn.pipelines.CrawlOptions;
import io.cairn.pipelines.Pipeline;
import io.cairn.pipelines.runs.Progress;
import io.cairn.pipelines.runs.RunStatus;
import io.cairn.services.Cairn;
import io.cairn.services.Home;
import io.cairn.services.ReachableSource;
import io.cairn.services.access.Caller;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.springframework.graphql.support.DefaultExecutionGraphQlRequest;

/** A real Cairn with one crawled DuckDB file, whose schema {@code main} is {@code shop.store.main}. */
final class Shop implements AutoCloseable {
    static final String TABLES = """
            create table customers (
                id integer primary key, email varchar not null, country varchar default 'NL',
                address struct(city varchar, geo struct(lat double)));
            comment on table customers is 'People who buy';
            create table orders (id integer primary key, customer_id integer references customers (id), total decimal(10, 2));
            create view revenue as
                select c.email, sum(o.total) as spent from orders o join customers c on c.id = o.customer_id
                where c.country <> 'XX' group by c.email;
            create view best as select email, spent from revenue where spent > 100;
            """;

    private final Path file;
    private final Cairn cairn;
    private final Pipeline pipeline;
    private final GraphQlEngine engine;

    Shop(Path folder, String sql) {
        file = folder.resolve("store.duckdb");
        execute(sql);
        cairn = Cairn.open(Home.at(folder.resolve("home")));
        pipeline = cairn.registration()
                .register(ReachableSource.connect(Address.parse("duckdb://" + file)), "shop", Scope.all());
        engine = new GraphQlEngine(Api.source(cairn));
        run(pipeline);
    }

    Cairn cairn() {
        return cairn;
    }

    void change(String sql) {
        execute(sql);
        run(pipeline);
    }

    void crawlDeep() {
        CrawlOptions deep = CrawlOptions.shallow(Scope.all()).withDeep(true);
        run(cairn.registration().register(ReachableSource.connect(Address.parse("duckdb://" + file)), "shop", deep));
    }

    private void execute(String sql) {
        try (java.sql.Connection connection = DriverManager.getConnection("jdbc:duckdb:" + file);
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private void run(Pipeline crawl) {
        assertThat(cairn.queue().runNow(crawl, false, Progress.IGNORED).status())
                .isEqualTo(RunStatus.SUCCEEDED);
    }

    /** In the document, single quotes stand for double ones and {@code ~} for {@code shop.store.main.}. */
    Answer ask(String document) {
        String text = document.replace('\'', '"').replace("~", "shop.store.main.");
        return new Answer(engine.answer(
                        new DefaultExecutionGraphQlRequest(text, null, null, null, "test", null),
                        cairn.as(Caller.ANONYMOUS))
                .toMap());
    }

    @Override
    public void close() {
        cairn.close();
    }
}
