import dev.robocode.tankroyale.botapi.Bot;
import dev.robocode.tankroyale.botapi.events.*;
import java.io.IOException;
import java.io.PrintStream;
import java.util.Arrays;

/** Measures what the API's helpers do, and then fights. It writes all that happens to `diary`. */
public class JavaSurveyor extends Bot {
  private static PrintStream diary;

  public static void main(String[] arguments) throws IOException {
    diary = new PrintStream("diary");
    new JavaSurveyor().start();
  }

  private static void note(Object... words) {
    StringBuilder line = new StringBuilder();
    for (Object word : words) {
      line.append(word).append(' ');
    }
    diary.println(line);
  }

  @Override
  public void run() {
    note("enemies", getEnemyCount());
    adjust(false);
    setTurnLeft(bearingTo(getArenaWidth() / 2.0, getArenaHeight() / 2.0));
    finishMoves();
    measure("forward", () -> setForward(100));
    measure("back", () -> setBack(37.5));
    measure("left", () -> setTurnLeft(33));
    measure("gun", () -> setTurnGunRight(70));
    measure("radar", () -> setTurnRadarLeft(100));
    adjust(true);
    measure("free_left", () -> setTurnLeft(33));
    measure("free_gun", () -> setTurnGunRight(70));
    while (isRunning()) {
      note("turn", getTurnNumber());
      setFire(getRoundNumber() % 2 == 0 ? 3 : 1);
      go();
    }
  }

  private void finishMoves() {
    do {
      go();
      // Version 0.17 wakes a bot before it has worked out what is left of its moves.
      while (isReadingMessage()) {
        Thread.yield();
      }
    } while (getSpeed() != 0
        || getDistanceRemaining() != 0
        || getTurnRemaining() != 0
        || getGunTurnRemaining() != 0
        || getRadarTurnRemaining() != 0);
  }

  private static boolean isReadingMessage() {
    return Thread.getAllStackTraces().values().stream()
        .flatMap(Arrays::stream)
        .anyMatch(call -> call.getMethodName().equals("handleTick"));
  }

  private void adjust(boolean on) {
    setAdjustGunForBodyTurn(on);
    setAdjustRadarForBodyTurn(on);
    setAdjustRadarForGunTurn(on);
  }

  private void measure(String name, Runnable helper) {
    double x = getX();
    double y = getY();
    double body = getDirection();
    double gun = getGunDirection();
    double radar = getRadarDirection();
    helper.run();
    finishMoves();
    note(
        name,
        distanceTo(x, y),
        calcDeltaAngle(getDirection(), body),
        calcDeltaAngle(getGunDirection(), gun),
        calcDeltaAngle(getRadarDirection(), radar));
  }

  @Override
  public void onRoundStarted(RoundStartedEvent event) {
    note("round", event.getRoundNumber());
  }

  @Override
  public void onBulletFired(BulletFiredEvent event) {
    note("fired", event.getBullet().getPower());
  }

  @Override
  public void onSkippedTurn(SkippedTurnEvent event) {
    note("skipped", event.getTurnNumber());
  }

  @Override
  public void onWonRound(WonRoundEvent event) {
    note("won");
  }

  @Override
  public void onDeath(DeathEvent event) {
    note("died");
  }

  @Override
  public void onRoundEnded(RoundEndedEvent event) {
    note("ended", event.getTurnNumber());
  }

  @Override
  public void onGameEnded(GameEndedEvent event) {
    var results = event.getResults();
    note("results", results.getRank(), results.getTotalScore(), results.getFirstPlaces());
  }
}
