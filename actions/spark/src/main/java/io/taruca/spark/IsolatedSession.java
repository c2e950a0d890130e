package io.taruca.spark;

import static scala.collection.JavaConverters.seqAsJavaList;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.deploy.SparkHadoopUtil;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.SparkSessionExtensionsProvider;
import org.apache.spark.sql.execution.ui.SQLTab;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.internal.SharedState;
import org.apache.spark.ui.SparkUI;
import org.apache.spark.ui.WebUITab;
import org.apache.spark.util.Utils;
import scala.Function1;
import scala.Option;
import scala.Tuple2;
import scala.collection.immutable.Map$;

/**
 * Makes a session that shares only its context with others. Spark's builder would hand out and alter the host's session,
 * and {@code newSession} would share the host's catalog.
 */
final class IsolatedSession {
    static final String WAREHOUSE = "spark.sql.warehouse.dir";
    private static final String HIVE_WAREHOUSE = "hive.metastore.warehouse.dir";
    private static final String HADOOP = "spark.hadoop.";
    private static final String HIVE = "spark.hive.";

    private IsolatedSession() {}

    /** Whether a setting is a session's own. The others are its context's. */
    static boolean owns(String key) {
        return StringUtils.startsWithAny(key, "spark.sql.", "spark.databricks.", HADOOP, HIVE);
    }

    static SparkSession open(SparkContext context, SparkConf settings, SparkSessionExtensions extensions) {
        addExtensions(settings, extensions);
        SharedState state = newState(context);
        configure(state, settings);
        SparkSession session =
                new SparkSession(context, Option.apply(state), Option.empty(), extensions, Map$.MODULE$.empty());
        // A new session takes its context's settings over its state's.
        SQLConf conf = session.sessionState().conf();
        ownedIn(context.getConf()).forEach(setting -> conf.unsetConf(setting._1()));
        ownedIn(state.conf()).forEach(setting -> {
            String key = setting._1();
            conf.setConfString(key, setting._2());
            // Readers of files take these, over the context's Hadoop settings, only without Spark's prefix.
            if (key.startsWith(HADOOP) || key.startsWith(HIVE)) {
                conf.setConfString(
                        StringUtils.removeStart(key, key.startsWith(HADOOP) ? HADOOP : "spark."), setting._2());
            }
        });
        return session;
    }

    private static Stream<Tuple2<String, String>> ownedIn(SparkConf conf) {
        return Arrays.stream(conf.getAll()).filter(setting -> owns(setting._1()));
    }

    /** Takes back what the constructor does to the context: it sets the warehouse, and adds a listener and a tab. */
    private static synchronized SharedState newState(SparkContext context) {
        Option<String> warehouse = context.conf().getOption(WAREHOUSE);
        String hiveWarehouse = context.hadoopConfiguration().getRaw(HIVE_WAREHOUSE);
        Option<SparkUI> ui = context.ui();
        List<WebUITab> tabs = tabsOf(ui);

        SharedState state = new SharedState(context, Map$.MODULE$.empty());

        if (warehouse.isDefined()) {
            context.conf().set(WAREHOUSE, warehouse.get());
        } else {
            context.conf().remove(WAREHOUSE);
        }
        if (hiveWarehouse != null) {
            context.hadoopConfiguration().set(HIVE_WAREHOUSE, hiveWarehouse);
        } else {
            context.hadoopConfiguration().unset(HIVE_WAREHOUSE);
        }
        // A context without a session of the host's has nothing else to fill its SQL tab.
        if (!ui.isDefined() || tabs.stream().anyMatch(tab -> tab instanceof SQLTab)) {
            context.removeSparkListener(state.statusStore().listener().get());
            tabsOf(ui).stream()
                    .filter(tab -> !tabs.contains(tab))
                    .forEach(tab -> ui.get().detachTab(tab));
        }
        return state;
    }

    private static List<WebUITab> tabsOf(Option<SparkUI> ui) {
        return ui.isDefined() ? new ArrayList<>(seqAsJavaList(ui.get().getTabs())) : new ArrayList<>();
    }

    /** The state has copies of the context's settings, and opens its catalog with them on first use. */
    private static void configure(SharedState state, SparkConf settings) {
        SparkConf conf = state.conf();
        ownedIn(conf).forEach(setting -> conf.remove(setting._1()));
        ownedIn(settings).forEach(setting -> conf.set(setting._1(), setting._2()));
        Configuration hadoop = state.hadoopConf();
        hadoop.clear();
        for (Map.Entry<String, String> setting : SparkHadoopUtil.get().newConfiguration(conf)) {
            hadoop.set(setting.getKey(), setting.getValue());
        }
        SharedState.setWarehousePathConf(conf, hadoop, settings.get(WAREHOUSE));
    }

    /** Spark itself would take those of the context. */
    @SuppressWarnings("unchecked")
    private static void addExtensions(SparkConf settings, SparkSessionExtensions extensions) {
        ServiceLoader.load(SparkSessionExtensionsProvider.class).forEach(provider -> provider.apply(extensions));
        for (String name : StringUtils.split(settings.get("spark.sql.extensions", ""), ", ")) {
            try {
                ((Function1<SparkSessionExtensions, ?>) Utils.classForName(name, true, false)
                                .getConstructor()
                                .newInstance())
                        .apply(extensions);
            } catch (ReflectiveOperationException | NoClassDefFoundError missing) {
                // As in Spark, only the statements that need it fail.
            }
        }
    }
}
