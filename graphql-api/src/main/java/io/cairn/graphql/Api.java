package io.cairn.graphql;

import graphql.schema.idl.RuntimeWiring;
import io.cairn.graphql.execution.GraphQlEngine;
import io.cairn.graphql.execution.Loaders;
import io.cairn.graphql.paging.Paging;
import io.cairn.graphql.resolvers.Controllers;
import io.cairn.services.Cairn;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import org.springframework.graphql.data.method.annotation.support.AnnotatedControllerConfigurer;
import org.springframework.graphql.execution.GraphQlSource;

/** Joins the schema to its resolvers. Every file in the schema folder is part of it. */
final class Api {
    private static final String SCHEMA_FILES = "classpath:io/cairn/graphql/schema/*.graphqls";

    private Api() {}

    static GraphQlSource source(Cairn cairn) {
        return builder(cairn).build();
    }

    static GraphQlSource.SchemaResourceBuilder builder(Cairn cairn) {
        return GraphQlEngine.sourceBuilder()
                .schemaResources(schemaFiles())
                .configureRuntimeWiring(Api::addScalars)
                .configureRuntimeWiring(controllers(cairn));
    }

    private static void addScalars(RuntimeWiring.Builder wiring) {
        wiring.scalar(Scalars.LONG).scalar(Scalars.DATE_TIME);
    }

    private static AnnotatedControllerConfigurer controllers(Cairn cairn) {
        GenericApplicationContext context = new GenericApplicationContext();
        context.setEnvironment(new SealedEnvironment(Map.of()));
        for (Object controller : Controllers.all(cairn)) {
            context.getBeanFactory().registerSingleton(controller.getClass().getName(), controller);
        }
        context.refresh();
        AnnotatedControllerConfigurer configurer = new AnnotatedControllerConfigurer();
        configurer.setApplicationContext(context);
        configurer.addCustomArgumentResolver(
                new Parameter<>(Loaders.class, field -> new Loaders(GraphQlEngine.cairnOf(field), field)));
        configurer.addCustomArgumentResolver(new Parameter<>(Cairn.class, GraphQlEngine::cairnOf));
        configurer.addCustomArgumentResolver(new Parameter<>(Paging.class, Paging::of));
        configurer.afterPropertiesSet();
        return configurer;
    }

    private static Resource[] schemaFiles() {
        try {
            return new PathMatchingResourcePatternResolver(Api.class.getClassLoader()).getResources(SCHEMA_FILES);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
