"""The pages, and a line on what each is for."""

from dataclasses import dataclass

import streamlit as st


@dataclass(frozen=True)
class Entry:
    script: str
    title: str
    icon: str
    purpose: str

    def page(self) -> st.Page:
        return st.Page(
            f"{self.script}.py",
            title=self.title,
            icon=f":material/{self.icon}:",
            url_path=self.script.replace("_", "-"),
            default=self.script == "home",
        )


_ENTRIES = (
    Entry("home", "Softmeans", "bubble_chart", "Find the groups in data, and see how it is done."),
    Entry("data", "Data", "table", "Upload a file, pick an example, or make up your own."),
    Entry(
        "kmeans", "k-means", "scatter_plot", "Give each row to its nearest centre; move; repeat."
    ),
    Entry("mixtures", "Mixtures", "blur_on", "Let clusters be bell-shaped clouds that share rows."),
    Entry("temperature", "Temperature", "thermostat", "Melt hard clusters into soft ones."),
    Entry("picture", "Picture", "image", "Repaint a photograph in K colours."),
    Entry("choose_k", "Choose K", "balance", "How many clusters are there, if any?"),
    Entry("results", "Results", "download", "Describe and name the clusters, and take them away."),
    Entry("lessons", "Lessons", "school", "Ten claims, each with a figure that proves it."),
)
MENU = {entry.script: entry for entry in _ENTRIES}
