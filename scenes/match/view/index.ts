import { inspectWith } from '../../app/inspector.ts'
import type { Kit } from '../../app/kit/kit.ts'
import { openSession } from './address.ts'
import { chooseStrips } from './colours.ts'
import { createFeed } from './page/feed.ts'
import { addRecordingButtons, addTeamPicker } from './page/files.ts'
import { createPilot } from './page/pilot.ts'
import { createReport } from './page/report.ts'
import { createScoreboard } from './page/scoreboard.ts'
import { createStatistics } from './page/statistics.ts'
import { addSwitches } from './page/switches.ts'
import { setTeamColours } from './page/team-colours.ts'
import { createTimeline } from './page/timeline.ts'
import { createPicture } from './picture/index.ts'
import { createDirector } from './playback/director.ts'
import './style.css'

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16, 32]

export async function mount(kit: Kit): Promise<void> {
  const session = await openSession(kit)
  const { match, journal, recording } = session
  const strips = chooseStrips(match)
  for (const area of [kit.main, kit.panel, kit.footer]) setTeamColours(area, strips)

  const switches = addSwitches(kit)
  const picture = createPicture(kit, session, strips, switches)
  const director = createDirector(session, {
    ...switches,
    onCut() {
      picture.cut()
      report.onCut()
    },
  })
  const drawScoreboard = createScoreboard(kit.main, session, director)
  const timeline = createTimeline(kit, session, director)
  const pilot = createPilot(kit, session, director)
  const report = createReport(kit, session)
  const drawFeed = createFeed(kit, journal, director)
  const drawStatistics = createStatistics(kit, match)
  addTeamPicker(kit, match)
  addRecordingButtons(kit, session)

  // On a phone the panel lies under the pitch, and these buttons' effects would be off the screen.
  kit.panel.addEventListener('click', ({ target }) => {
    if (target instanceof Element && target.closest('.feed button, [aria-pressed=true]')) {
      kit.main.scrollIntoView({ block: 'nearest' })
    }
  })
  inspectWith(kit, {
    recording: {
      start: recording.start,
      get end() {
        return recording.end
      },
      send: recording.send,
      publish: recording.publish,
      seek(tick) {
        director.seek(tick)
        return true
      },
    },
  })
  kit.run({
    world: match,
    speeds: SPEEDS,
    tick() {
      if (timeline.isHeld()) return
      pilot.steer()
      director.beat(() => kit.loop.paused)
    },
    draw(alpha, elapsedMs) {
      director.work()
      const isStill = kit.loop.paused || timeline.isHeld()
      picture.draw(isStill ? 1 : director.alpha(alpha), elapsedMs, director.mode)
      drawScoreboard()
      timeline.draw()
      pilot.draw()
      report.draw()
      // During a goal's replay they stay as the viewer left them, so that the line he clicked does not vanish.
      if (director.mode === 'replay') return
      drawFeed()
      drawStatistics()
    },
  })
}
