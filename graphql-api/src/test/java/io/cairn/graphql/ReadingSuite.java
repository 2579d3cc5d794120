package io.cairn.graphql;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Tests that share one shop. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class ReadingSuite {
    Shop shop;

    String tables() {
        return Shop.TABLES;
    }

    @BeforeAll
    void crawl(@TempDir Path folder) {
        shop = new Shop(folder, tables());
    }

    @AfterAll
    void close() {
        shop.close();
    }
}
