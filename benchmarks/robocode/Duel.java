import java.io.File;
import java.lang.reflect.Field;
import net.sf.robocode.battle.IBattleManagerBase;
import net.sf.robocode.core.ContainerBase;
import robocode.control.BattleSpecification;
import robocode.control.BattlefieldSpecification;
import robocode.control.RobocodeEngine;
import robocode.control.events.BattleAdaptor;
import robocode.control.events.RoundEndedEvent;
import robocode.control.events.RoundStartedEvent;

/** Prints the turns a second of SpinBot against Crazy. Arguments: rounds to warm up with, rounds to time. */
public class Duel {
    /** One setting gives both the pause before a round, which should be short, and the limit on a turn. */
    static void liftTurnLimit() {
        try {
            Object manager = ContainerBase.getComponent(IBattleManagerBase.class);
            Object battle = opened(manager, "battle").get(manager);
            opened(battle, "millisWait").setLong(battle, 10_000);
        } catch (ReflectiveOperationException error) {
            throw new IllegalStateException(error);
        }
    }

    static Field opened(Object owner, String name) throws NoSuchFieldException {
        Field field = owner.getClass().getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

    public static void main(String[] arguments) {
        int warmUp = Integer.parseInt(arguments[0]);
        int rounds = warmUp + Integer.parseInt(arguments[1]);
        RobocodeEngine.setLogMessagesEnabled(false);
        RobocodeEngine engine = new RobocodeEngine(new File(".").getAbsoluteFile());
        engine.addBattleListener(new BattleAdaptor() {
            long since;
            long turns;

            @Override
            public void onRoundStarted(RoundStartedEvent event) {
                liftTurnLimit();
                if (event.getRound() == warmUp) {
                    since = System.nanoTime();
                    turns = 0;
                }
            }

            @Override
            public void onRoundEnded(RoundEndedEvent event) {
                turns += event.getTurns();
                if (event.getRound() == rounds - 1) {
                    System.out.println(turns * 1e9 / (System.nanoTime() - since));
                }
            }
        });
        var robots = engine.getLocalRepository("sample.SpinBot,sample.Crazy");
        engine.runBattle(new BattleSpecification(rounds, new BattlefieldSpecification(800, 600), robots), true);
        System.exit(0);
    }
}
