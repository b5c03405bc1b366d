<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.fft_inspector.FftInspector</id>
  <name>FFT Inspector</name>
  <summary>See where two FFT results differ, and why</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later AND MIT</project_license>
  <description>
    <p>
      FFT Inspector runs a signal through FFTW and cuFFT, or takes the numbers that your own program printed, and shows
      where the results differ. It names the cause, such as a missing 1/N or a half spectrum read as a full one, with
      the proof and the fix.
    </p>
    <p>Its views and lessons teach the layout and symmetry of a transform, and its figures are fit for a paper.</p>
  </description>
  <launchable type="desktop-id">fft-inspector.desktop</launchable>
  <provides>
    <binary>fft-inspector</binary>
    <mediatype>application/x-fft-inspector-experiment</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
